// Code that the verifier must refuse or accept, by inference (version 49) and by stack maps (version 55),
// and what its message then says.
// @asm
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.OBJECT;
import static support.ClassBuilder.emit;
import static support.Report.show;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import support.ClassBuilder;

public class IllTypedCode {
    static void load(int version, String name, String descriptor, Consumer<MethodVisitor> body)
            throws ClassNotFoundException {
        new ClassBuilder(version, "C").field(0, "own", "I", null).method(0, name, descriptor, 4, 4, body).load();
    }

    static String outcome(int version, String name, String descriptor, Consumer<MethodVisitor> body) {
        try {
            load(version, name, descriptor, body);
            return "accepted";
        } catch (LinkageError | ClassNotFoundException e) {
            return e.getClass().getSimpleName();
        }
    }

    /** Prints a VerifyError's message, up to the stack map, which each VM shows in its own way. */
    static void showDetails(int version, String name, String descriptor, Consumer<MethodVisitor> body) {
        try {
            load(version, name, descriptor, body);
        } catch (LinkageError | ClassNotFoundException e) {
            String message = e.getMessage().split("  Stackmap Table:")[0].replaceAll("pool \\d+", "pool");
            message.lines().map(String::stripTrailing).filter(line -> !line.matches(" *(0+[0-9a-f]*0:)?"))
                .forEach(System.out::println);
        }
    }

    static void verify(String label, String name, String descriptor, Consumer<MethodVisitor> body) {
        show(label, outcome(V1_5, name, descriptor, body), outcome(V11, name, descriptor, body));
        showDetails(V11, name, descriptor, body);
    }

    static void verify(String label, String descriptor, int... opcodes) {
        verify(label, "m", descriptor, code -> emit(code, opcodes));
    }

    /** Loads the method's first parameter, then runs the opcodes. */
    static void onParameter(String label, String descriptor, int... opcodes) {
        verify(label, "m", descriptor, code -> {
            code.visitVarInsn(ALOAD, 1);
            emit(code, opcodes);
        });
    }

    static void operands() {
        verify("sound", "()I", ICONST_1, ICONST_2, IADD, IRETURN);
        verify("underflow", "()I", ICONST_1, IADD, IRETURN);
        verify("overflow", "()V", LCONST_0, LCONST_0, ICONST_0, RETURN);
        verify("float as int", "()I", ICONST_1, FCONST_1, IADD, IRETURN);
        verify("int as reference", "()Ljava/lang/Object;", ICONST_1, ARETURN);
        verify("reference as int", "()I", ACONST_NULL, IRETURN);
        verify("half a long", "()V", LCONST_0, POP, RETURN);
        verify("swapped long", "()V", LCONST_0, SWAP, RETURN);
        verify("dup_x1 into a double", "()V", DCONST_0, ICONST_0, DUP_X1, RETURN);
        verify("no result", "()I", RETURN);
        verify("falls off the end", "()V", NOP);
        verify("monitor of an int", "()V", ICONST_0, MONITORENTER, RETURN);
        for (int dimensions : new int[] {254, 255}) {
            verify("array of " + dimensions + " dimensions", "m", "()V", code -> {
                code.visitInsn(ICONST_0);
                code.visitTypeInsn(ANEWARRAY, "[".repeat(dimensions) + "I");
                code.visitInsn(RETURN);
            });
        }
        verify("length of null", "()I", ACONST_NULL, ARRAYLENGTH, IRETURN);
        onParameter("length of an object", "(Ljava/lang/Object;)I", ARRAYLENGTH, IRETURN);
        onParameter("int from long[]", "([J)I", ICONST_0, IALOAD, IRETURN);
        onParameter("reference from int[]", "([I)V", ICONST_0, AALOAD, RETURN);
        onParameter("byte from boolean[]", "([Z)I", ICONST_0, BALOAD, IRETURN);
        onParameter("throws a string", "(Ljava/lang/String;)V", ATHROW);
        onParameter("downcast", "(Ljava/lang/Number;)Ljava/lang/Integer;", ARETURN);
        onParameter("upcast of arrays", "([Ljava/lang/Integer;)[Ljava/lang/Number;", ARETURN);
        onParameter("anything as an interface", "(Ljava/lang/Object;)Ljava/lang/Runnable;", ARETURN);
        onParameter("array as Cloneable", "([I)Ljava/lang/Cloneable;", ARETURN);
        onParameter("needs a missing class", "(Lno/Such;)Ljava/lang/Number;", ARETURN);
        onParameter("needs no loading", "(Lno/Such;)Ljava/lang/Object;", ARETURN);
    }

    static void localsAndMembers() {
        for (int local : new int[] {0, 1, 2, 3, 4}) {
            verify("iload " + local + " of (this, long)", "m", "(J)I", code -> {
                code.visitVarInsn(ILOAD, local);
                code.visitInsn(IRETURN);
            });
        }
        verify("long broken by a store", "m", "(J)J", code -> {
            code.visitInsn(ICONST_0);
            code.visitVarInsn(ISTORE, 2);
            code.visitVarInsn(LLOAD, 1);
            code.visitInsn(LRETURN);
        });
        verify("field of another class", "m", "()I", code -> {
            code.visitLdcInsn("text");
            code.visitFieldInsn(GETFIELD, "C", "own", "I");
            code.visitInsn(IRETURN);
        });
        verify("protected method of another object", "m", "(Ljava/lang/String;)V", code -> {
            code.visitVarInsn(ALOAD, 1);
            code.visitMethodInsn(INVOKEVIRTUAL, OBJECT, "finalize", "()V", false);
            code.visitInsn(RETURN);
        });
        verify("invokespecial of a stranger", "m", "()I", code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, "java/lang/String", "length", "()I", false);
            code.visitInsn(IRETURN);
        });
    }

    static void construction() {
        verify("constructor skips super", "<init>", "()V", code -> code.visitInsn(RETURN));
        for (int calls = 0; calls <= 2; calls++) {
            int count = calls;
            verify("constructed " + calls + " times", "m", "()Ljava/lang/Object;", code -> {
                code.visitTypeInsn(NEW, OBJECT);
                for (int i = 0; i < count; i++) {
                    code.visitInsn(DUP);
                    code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
                }
                code.visitInsn(ARETURN);
            });
        }
        verify("another class's constructor", "m", "()V", code -> {
            code.visitTypeInsn(NEW, "java/lang/String");
            code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
            code.visitInsn(RETURN);
        });
        verify("own field before super", "<init>", "()V", code -> {
            code.visitVarInsn(ALOAD, 0);
            emit(code, DUP, ICONST_1);
            code.visitFieldInsn(PUTFIELD, "C", "own", "I");
            code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
            code.visitInsn(RETURN);
        });
    }

    /** Jumps with an int on the stack, to a frame that declares {@code stack}, or to none. */
    static Consumer<MethodVisitor> jump(Object[] stack) {
        return code -> {
            Label target = new Label();
            code.visitInsn(ICONST_1);
            code.visitJumpInsn(GOTO, target);
            code.visitLabel(target);
            if (stack != null) code.visitFrame(F_NEW, 0, new Object[0], stack.length, stack);
            code.visitInsn(RETURN);
        };
    }

    static void controlFlow() {
        Object[][] stacks = {null, {INTEGER}, {FLOAT}, {}, {INTEGER, INTEGER}};
        for (Object[] stack : stacks) {
            show("frame", stack, outcome(V1_6, "m", "()V", jump(stack)), outcome(V11, "m", "()V", jump(stack)));
            showDetails(V11, "m", "()V", jump(stack));
        }
        showDetails(V1_6, "m", "()I", code -> emit(code, FCONST_0, IRETURN));
        verify("falls into another frame", "m", "(J)V", code -> {
            code.visitInsn(NOP);
            code.visitFrame(F_NEW, 2, new Object[] {"C", DOUBLE}, 0, new Object[0]);
            code.visitInsn(RETURN);
        });
        verify("a handler expects a local", "m", "(I)V", code -> {
            Label start = new Label(), handler = new Label();
            code.visitTryCatchBlock(start, handler, handler, null);
            code.visitLabel(start);
            code.visitInsn(RETURN);
            code.visitLabel(handler);
            code.visitFrame(F_NEW, 2, new Object[] {"C", FLOAT}, 1, new Object[] {"java/lang/Throwable"});
            code.visitInsn(ATHROW);
        });
        verify("a jump forgets that this is uninitialised", "<init>", "()V", jump(new Object[] {INTEGER}));
        verify("stack grows in a loop", "m", "()V", code -> {
            Label loop = new Label();
            code.visitLabel(loop);
            code.visitInsn(ICONST_0);
            code.visitJumpInsn(GOTO, loop);
        });
        verify("catches a string", "m", "()V", code -> {
            Label start = new Label(), handler = new Label();
            code.visitTryCatchBlock(start, handler, handler, "java/lang/String");
            code.visitLabel(start);
            code.visitInsn(RETURN);
            code.visitLabel(handler);
            code.visitInsn(RETURN);
        });
    }

    public static void main(String[] args) {
        operands();
        localsAndMembers();
        construction();
        controlFlow();
    }
}
