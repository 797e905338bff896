package support;

import static support.ClassBuilder.OBJECT;
import static support.ClassBuilder.emit;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/** Class files of LongBinaryOperators whose code today's javac does not write. They have no stack maps. */
public final class OldOperators implements Opcodes {
    private static final int THIS = 0, A = 1, B = 3, HELD = 5, OUTER_RETURN = 6, INNER_RETURN = 7, THROWN = 8;

    /** A try with a finally in a subroutine, which calls another and may leave early. One local changes its type. */
    public static byte[] subroutines() {
        return operator(code -> {
            Label from = new Label(), to = new Label(), handler = new Label();
            Label outer = new Label(), inner = new Label(), leave = new Label();
            code.visitTryCatchBlock(from, to, handler, null);
            lowBitsOf(code, A, 3);
            code.visitVarInsn(ISTORE, HELD);
            code.visitJumpInsn(JSR, outer);
            code.visitLabel(from);
            code.visitVarInsn(LLOAD, B);
            code.visitVarInsn(ILOAD, HELD);
            emit(code, I2L, LDIV);
            code.visitVarInsn(LSTORE, B);
            code.visitLdcInsn("text");
            code.visitVarInsn(ASTORE, HELD);
            code.visitLabel(to);
            code.visitJumpInsn(JSR, outer);
            code.visitVarInsn(ALOAD, HELD);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "length", "()I", false);
            code.visitInsn(I2L);
            code.visitVarInsn(LLOAD, A);
            emit(code, LADD, LRETURN);

            code.visitLabel(handler);
            code.visitVarInsn(ASTORE, THROWN);
            code.visitJumpInsn(JSR, outer);
            code.visitVarInsn(ALOAD, THROWN);
            code.visitInsn(ATHROW);

            code.visitLabel(outer);
            code.visitVarInsn(ASTORE, OUTER_RETURN);
            code.visitJumpInsn(JSR, inner);
            lowBitsOf(code, B, 5);
            code.visitJumpInsn(IFEQ, leave);
            code.visitJumpInsn(JSR, inner);
            code.visitVarInsn(RET, OUTER_RETURN);

            code.visitLabel(inner);
            code.visitVarInsn(ASTORE, INNER_RETURN);
            mix(code);
            code.visitVarInsn(RET, INNER_RETURN);

            code.visitLabel(leave);
            code.visitVarInsn(LLOAD, A);
            code.visitInsn(LRETURN);
        });
    }

    /** Two monitors, left in the order of their entry, with a handler that does not cover itself. */
    public static byte[] monitors() {
        return operator(code -> {
            Label from = new Label(), to = new Label(), handler = new Label();
            code.visitTryCatchBlock(from, to, handler, null);
            code.visitInsn(ICONST_1);
            code.visitIntInsn(NEWARRAY, T_LONG);
            code.visitInsn(DUP);
            code.visitVarInsn(ASTORE, HELD);
            code.visitInsn(MONITORENTER);
            onMonitor(code, THIS, MONITORENTER);
            code.visitLabel(from);
            mix(code);
            code.visitVarInsn(ALOAD, HELD);
            lowBitsOf(code, A, 1);
            code.visitVarInsn(LLOAD, B);
            code.visitInsn(LASTORE);
            code.visitLabel(to);
            onMonitor(code, HELD, MONITOREXIT);
            onMonitor(code, THIS, MONITOREXIT);
            code.visitVarInsn(LLOAD, A);
            code.visitInsn(LRETURN);

            code.visitLabel(handler);
            onMonitor(code, THIS, MONITOREXIT);
            onMonitor(code, HELD, MONITOREXIT);
            code.visitInsn(ATHROW);
        });
    }

    private static byte[] operator(Consumer<MethodVisitor> body) {
        return new ClassBuilder(V1_4, ACC_PUBLIC | ACC_SUPER, "Old", OBJECT, "java/util/function/LongBinaryOperator")
                .constructor()
                .method(ACC_PUBLIC, "applyAsLong", "(JJ)J", body)
                .bytes();
    }

    private static void lowBitsOf(MethodVisitor code, int local, int mask) {
        code.visitVarInsn(LLOAD, local);
        code.visitInsn(L2I);
        code.visitIntInsn(BIPUSH, mask);
        code.visitInsn(IAND);
    }

    /** a = (a << 3) - b */
    private static void mix(MethodVisitor code) {
        code.visitVarInsn(LLOAD, A);
        emit(code, ICONST_3, LSHL);
        code.visitVarInsn(LLOAD, B);
        code.visitInsn(LSUB);
        code.visitVarInsn(LSTORE, A);
    }

    private static void onMonitor(MethodVisitor code, int local, int opcode) {
        code.visitVarInsn(ALOAD, local);
        code.visitInsn(opcode);
    }
}
