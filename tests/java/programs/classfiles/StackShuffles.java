// Every form of dup, pop and swap, over values of both sizes, also across a branch and a store to their source.
// @asm
// @stress
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.emit;
import static support.Report.classify;

import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Type;
import support.ClassBuilder;

public class StackShuffles {
    static Type typeOf(char kind) {
        return Type.getType(kind == 'A' ? "Ljava/lang/Object;" : String.valueOf(kind));
    }

    /** Pushes a different value for each letter, shuffles, and pops the letters of {@code after} into a text. */
    static void shuffle(String name, int opcode, String before, String after) {
        for (boolean branch : new boolean[] {false, true}) {
            classify(name + " " + before, () -> new ClassBuilder(V1_5, "Shuffle").entry("Ljava/lang/String;", code -> {
                for (int i = 0; i < before.length(); i++) pushThroughLocal(code, before.charAt(i), i + 1);
                if (branch) jumpToNext(code);
                code.visitInsn(opcode);
                if (branch) jumpToNext(code);
                code.visitLdcInsn("");
                code.visitVarInsn(ASTORE, 2);
                for (int i = after.length() - 1; i >= 0; i--) prependTop(code, after.charAt(i));
                code.visitVarInsn(ALOAD, 2);
                code.visitInsn(ARETURN);
            }).run());
        }
    }

    /** All values pass through local 0, so a translator that defers the load reads a later one. */
    static void pushThroughLocal(MethodVisitor code, char kind, int number) {
        code.visitLdcInsn(switch (kind) {
            case 'I' -> (Object) number;
            case 'J' -> (Object) (number * 10_000_000_001L);
            case 'F' -> (Object) (number + 0.5f);
            case 'D' -> (Object) (number + 0.25);
            default -> "s" + number;
        });
        code.visitVarInsn(typeOf(kind).getOpcode(ISTORE), 0);
        code.visitVarInsn(typeOf(kind).getOpcode(ILOAD), 0);
    }

    static void jumpToNext(MethodVisitor code) {
        Label next = new Label();
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Thread", "interrupted", "()Z", false);
        code.visitJumpInsn(IFEQ, next);
        code.visitInsn(NOP);
        code.visitLabel(next);
    }

    static void prependTop(MethodVisitor code, char kind) {
        String string = "Ljava/lang/String;";
        code.visitMethodInsn(INVOKESTATIC, "java/lang/String", "valueOf", "(" + typeOf(kind) + ")" + string, false);
        code.visitLdcInsn(" ");
        code.visitVarInsn(ALOAD, 2);
        for (int i = 0; i < 2; i++) {
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "concat", "(" + string + ")" + string, false);
        }
        code.visitVarInsn(ASTORE, 2);
    }

    public static void main(String[] args) {
        shuffle("nop", NOP, "IJFDA", "IJFDA");
        shuffle("pop", POP, "JA", "J");
        shuffle("pop2", POP2, "AIF", "A");
        shuffle("pop2", POP2, "AD", "A");
        shuffle("swap", SWAP, "JIA", "JAI");
        shuffle("dup", DUP, "IA", "IAA");
        shuffle("dup_x1", DUP_X1, "AF", "FAF");
        shuffle("dup_x2", DUP_X2, "IFA", "AIFA");
        shuffle("dup_x2", DUP_X2, "JA", "AJA");
        shuffle("dup2", DUP2, "AI", "AIAI");
        shuffle("dup2", DUP2, "D", "DD");
        shuffle("dup2_x1", DUP2_X1, "AIF", "IFAIF");
        shuffle("dup2_x1", DUP2_X1, "AJ", "JAJ");
        shuffle("dup2_x2", DUP2_X2, "AIFA", "FAAIFA");
        shuffle("dup2_x2", DUP2_X2, "AID", "DAID");
        shuffle("dup2_x2", DUP2_X2, "JAI", "AIJAI");
        shuffle("dup2_x2", DUP2_X2, "JD", "DJD");
        classify("swap around a loop", () -> new ClassBuilder(V1_5, "Loop").entry("I", code -> {
            Label loop = new Label();
            emit(code, ICONST_1, ICONST_5, ICONST_3);
            code.visitVarInsn(ISTORE, 0);
            code.visitLabel(loop);
            code.visitInsn(SWAP);
            code.visitIincInsn(0, -1);
            code.visitVarInsn(ILOAD, 0);
            code.visitJumpInsn(IFGT, loop);
            emit(code, ISUB, IRETURN);
        }).run());
    }
}
