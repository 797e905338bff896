// The wide forms and the limits: many locals, a deep operand stack, far jumps, many constants, 255 arguments.
// @asm
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.emit;
import static support.Report.classify;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Type;
import support.ClassBuilder;

public class LargeMethods {
    static Object run(String result, int stack, int locals, Consumer<MethodVisitor> body) throws Throwable {
        return new ClassBuilder(V1_5, "Large")
            .method(ACC_PUBLIC | ACC_STATIC, "run", "()" + result, stack, locals, body).run();
    }

    static void wideLocal(String descriptor, Object value, int local) {
        Type type = Type.getType(descriptor);
        classify("local " + local, () -> run(descriptor, 2, local + 2, code -> {
            code.visitLdcInsn(value);
            code.visitVarInsn(type.getOpcode(ISTORE), local);
            code.visitInsn(ICONST_0);
            code.visitVarInsn(ISTORE, local & 0xff);
            if (type == Type.INT_TYPE) code.visitIincInsn(local, -32768);
            code.visitMethodInsn(INVOKESTATIC, "java/lang/System", "gc", "()V", false);
            code.visitVarInsn(type.getOpcode(ILOAD), local);
            code.visitInsn(type.getOpcode(IRETURN));
        }));
    }

    /** The loop's body is too long for a 16-bit offset, so the writer uses goto_w. */
    static void farJumps(MethodVisitor code) {
        Label loop = new Label(), test = new Label();
        code.visitInsn(ICONST_0);
        code.visitVarInsn(ISTORE, 0);
        code.visitJumpInsn(GOTO, test);
        code.visitLabel(loop);
        for (int i = 0; i < 20_000; i++) code.visitIincInsn(0, i % 7);
        code.visitLabel(test);
        code.visitVarInsn(ILOAD, 0);
        code.visitLdcInsn(1_000_000);
        code.visitJumpInsn(IF_ICMPLT, loop);
        code.visitVarInsn(ILOAD, 0);
        code.visitInsn(IRETURN);
    }

    static void deepStackOfConstants(MethodVisitor code) {
        for (int i = 0; i < 3000; i++) code.visitLdcInsn(100_000 + i * i);
        for (int i = 1; i < 3000; i++) code.visitInsn(ISUB);
        code.visitInsn(IRETURN);
    }

    static Object mostArguments() throws Throwable {
        String descriptor = "(" + "I".repeat(255) + ")I";
        return new ClassBuilder(V11, "Arguments").method(ACC_STATIC, "weigh", descriptor, 3, 255, code -> {
            code.visitInsn(ICONST_0);
            for (int i = 0; i < 255; i++) {
                emit(code, ICONST_3, IMUL);
                code.visitVarInsn(ILOAD, i);
                code.visitInsn(IADD);
            }
            code.visitInsn(IRETURN);
        }).method(ACC_PUBLIC | ACC_STATIC, "run", "()I", 255, 0, code -> {
            for (int i = 0; i < 255; i++) code.visitIntInsn(SIPUSH, i - 100);
            code.visitMethodInsn(INVOKESTATIC, "Arguments", "weigh", descriptor, false);
            code.visitInsn(IRETURN);
        }).run();
    }

    static Object manyMembers() throws Throwable {
        ClassBuilder builder = new ClassBuilder(V11, "Members").constructor();
        for (int i = 0; i < 5000; i++) {
            int number = i;
            builder.field(0, "field" + i, "J", null).method(0, "method" + i, "()I", code -> {
                code.visitIntInsn(SIPUSH, number);
                code.visitInsn(IRETURN);
            });
        }
        return builder.entry("J", code -> {
            code.visitTypeInsn(NEW, "Members");
            code.visitInsn(DUP);
            code.visitMethodInsn(INVOKESPECIAL, "Members", "<init>", "()V", false);
            emit(code, DUP, DUP);
            code.visitMethodInsn(INVOKEVIRTUAL, "Members", "method4999", "()I", false);
            code.visitInsn(I2L);
            code.visitFieldInsn(PUTFIELD, "Members", "field4999", "J");
            code.visitFieldInsn(GETFIELD, "Members", "field4999", "J");
            code.visitInsn(LRETURN);
        }).run();
    }

    public static void main(String[] args) {
        wideLocal("I", 5, 256);
        wideLocal("J", Long.MIN_VALUE + 1, 300);
        wideLocal("F", 1.5f, 1000);
        wideLocal("D", -2.5, 5000);
        wideLocal("Ljava/lang/String;", "far", 33_000);
        classify("far jumps", () -> run("I", 2, 1, LargeMethods::farJumps));
        classify("deep stack", () -> run("I", 3000, 0, LargeMethods::deepStackOfConstants));
        classify("255 arguments", LargeMethods::mostArguments);
        classify("5000 fields and methods", LargeMethods::manyMembers);
        classify("255 dimensions", () -> run("Ljava/lang/Object;", 255, 0, code -> {
            for (int i = 0; i < 255; i++) code.visitInsn(ICONST_1);
            code.visitMultiANewArrayInsn("[".repeat(255) + "I", 255);
            code.visitInsn(ARETURN);
        }).getClass().getName().length());
    }
}
