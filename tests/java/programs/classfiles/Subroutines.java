// jsr and ret in class files of version 45: nested, left early, and with a local whose type depends on the caller.
// @asm
// @stress
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.emit;
import static support.Report.classify;

import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import support.ClassBuilder;

public class Subroutines {
    static void zero(MethodVisitor code, int local) {
        code.visitInsn(ICONST_0);
        code.visitVarInsn(ISTORE, local);
    }

    static void begin(MethodVisitor code, Label subroutine, int returnAddress) {
        code.visitLabel(subroutine);
        code.visitVarInsn(ASTORE, returnAddress);
    }

    static void returnLocal(MethodVisitor code, int local) {
        code.visitVarInsn(ILOAD, local);
        code.visitInsn(IRETURN);
    }

    static void nestedInHotLoop(MethodVisitor code) {
        Label loop = new Label(), outer = new Label(), inner = new Label();
        zero(code, 0);
        code.visitLabel(loop);
        code.visitJumpInsn(JSR, outer);
        code.visitVarInsn(ILOAD, 0);
        code.visitLdcInsn(3_000_000);
        code.visitJumpInsn(IF_ICMPLT, loop);
        returnLocal(code, 0);
        begin(code, outer, 1);
        code.visitJumpInsn(JSR, inner);
        code.visitIincInsn(0, 1);
        code.visitJumpInsn(JSR, inner);
        code.visitVarInsn(RET, 1);
        begin(code, inner, 2);
        code.visitIincInsn(0, 11);
        code.visitVarInsn(RET, 2);
    }

    /** Local 0 holds an int for one caller and a reference for the other, while the subroutine collects. */
    static void polymorphicLocal(MethodVisitor code) {
        Label collect = new Label();
        code.visitLdcInsn(0x12345678);
        code.visitVarInsn(ISTORE, 0);
        code.visitJumpInsn(JSR, collect);
        code.visitVarInsn(ILOAD, 0);
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "toHexString", "(I)Ljava/lang/String;", false);
        code.visitVarInsn(ASTORE, 0);
        code.visitJumpInsn(JSR, collect);
        code.visitVarInsn(ALOAD, 0);
        code.visitInsn(ARETURN);
        begin(code, collect, 1);
        code.visitMethodInsn(INVOKESTATIC, "java/lang/System", "gc", "()V", false);
        code.visitVarInsn(RET, 1);
    }

    static void finallyAfterException(MethodVisitor code) {
        Label start = new Label(), handler = new Label(), cleanup = new Label();
        code.visitTryCatchBlock(start, handler, handler, null);
        zero(code, 0);
        code.visitLabel(start);
        emit(code, ICONST_1, ICONST_0, IDIV, POP);
        code.visitJumpInsn(JSR, cleanup);
        returnLocal(code, 0);
        code.visitLabel(handler);
        code.visitVarInsn(ASTORE, 1);
        code.visitJumpInsn(JSR, cleanup);
        code.visitVarInsn(ALOAD, 1);
        code.visitInsn(ATHROW);
        begin(code, cleanup, 2);
        code.visitIincInsn(0, 1);
        code.visitVarInsn(RET, 2);
    }

    static void returnsTwoLevels(MethodVisitor code) {
        Label outer = new Label(), inner = new Label();
        zero(code, 0);
        code.visitJumpInsn(JSR, outer);
        returnLocal(code, 0);
        begin(code, outer, 1);
        code.visitJumpInsn(JSR, inner);
        emit(code, ICONST_M1, IRETURN);
        begin(code, inner, 2);
        code.visitIincInsn(0, 7);
        code.visitVarInsn(RET, 1);
    }

    static void operandsAndWideRet(MethodVisitor code) {
        Label twice = new Label();
        code.visitInsn(ICONST_3);
        code.visitJumpInsn(JSR, twice);
        code.visitJumpInsn(JSR, twice);
        code.visitInsn(IRETURN);
        begin(code, twice, 300);
        emit(code, DUP, IADD);
        code.visitVarInsn(RET, 300);
    }

    /** Too far for a 16-bit offset, so the writer uses jsr_w. */
    static void farAway(MethodVisitor code) {
        Label subroutine = new Label();
        zero(code, 0);
        code.visitJumpInsn(JSR, subroutine);
        for (int i = 0; i < 33_000; i++) code.visitInsn(NOP);
        returnLocal(code, 0);
        begin(code, subroutine, 1);
        code.visitIincInsn(0, 9);
        code.visitVarInsn(RET, 1);
    }

    static void neverReturns(MethodVisitor code) {
        Label subroutine = new Label();
        code.visitJumpInsn(JSR, subroutine);
        emit(code, ICONST_1, IRETURN);
        code.visitLabel(subroutine);
        emit(code, POP, ICONST_2, IRETURN);
    }

    static void recursive(MethodVisitor code) {
        Label subroutine = new Label();
        code.visitJumpInsn(JSR, subroutine);
        emit(code, ICONST_1, IRETURN);
        begin(code, subroutine, 0);
        code.visitJumpInsn(JSR, subroutine);
        code.visitVarInsn(RET, 0);
    }

    static ClassBuilder old() { return new ClassBuilder(V1_1, "Old"); }

    public static void main(String[] args) {
        classify("nested", () -> old().entry("I", Subroutines::nestedInHotLoop).run());
        classify("polymorphic local", () -> old().entry("Ljava/lang/String;", Subroutines::polymorphicLocal).run());
        classify("finally", () -> old().entry("I", Subroutines::finallyAfterException).run());
        classify("two levels", () -> old().entry("I", Subroutines::returnsTwoLevels).run());
        classify("wide ret",
            () -> old().method(ACC_PUBLIC | ACC_STATIC, "run", "()I", 2, 301, Subroutines::operandsAndWideRet).run());
        classify("jsr_w", () -> old().entry("I", Subroutines::farAway).run());
        classify("recursive", () -> old().entry("I", Subroutines::recursive).run());
        for (int version : new int[] {V1_1, V1_5, V1_6, V1_7}) {
            classify("never returns, version " + (version & 0xffff),
                () -> new ClassBuilder(version, "Old").entry("I", Subroutines::neverReturns).run());
        }
    }
}
