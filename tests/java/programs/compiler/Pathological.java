// Huge and tangled methods get hot. Each is compiled or declined in good time, and gives the same results.
// @options -Xbatch -Xss16m -XX:CompileCommand=quiet -XX:CompileCommand=exclude,compiler.Pathological::main
// @asm
package compiler;

import static support.ClassBuilder.emit;
import static support.Report.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;
import support.ClassBuilder;

public class Pathological implements Opcodes {
    static final int CALLS = 5_000;
    static final MethodHandle CHAIN = chain(1000);

    static int step(int number) {
        return number * 31 + 7;
    }

    static MethodHandle chain(int length) {
        try {
            MethodHandle step = MethodHandles.lookup()
                    .findStatic(Pathological.class, "step", MethodType.methodType(int.class, int.class));
            MethodHandle chain = step;
            for (int i = 1; i < length; i++) chain = MethodHandles.filterReturnValue(chain, step);
            return chain;
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int throughChain(int number) throws Throwable {
        return (int) CHAIN.invokeExact(number);
    }

    /** The body works on local 1, which is the argument and the result. */
    static void heat(String label, int locals, Consumer<MethodVisitor> body) throws Exception {
        Class<?> made = new ClassBuilder(
                        V1_5, ACC_PUBLIC | ACC_SUPER, "Hot", ClassBuilder.OBJECT, "java/util/function/IntUnaryOperator")
                .constructor()
                .method(ACC_PUBLIC, "applyAsInt", "(I)I", 4, locals, body.andThen(code -> {
                    code.visitVarInsn(ILOAD, 1);
                    emit(code, IRETURN);
                }))
                .load();
        IntUnaryOperator hot = (IntUnaryOperator) made.getConstructor().newInstance();
        long sum = 0;
        for (int i = 0; i < CALLS; i++) sum = sum * 3 + hot.applyAsInt(i);
        show(label, sum);
    }

    static void jumpOnBits(MethodVisitor code, int mask, int opcode, Label target) {
        code.visitVarInsn(ILOAD, 1);
        code.visitIntInsn(SIPUSH, mask);
        emit(code, IAND);
        code.visitJumpInsn(opcode, target);
    }

    static void diamonds(MethodVisitor code, int count) {
        for (int i = 0; i < count; i++) {
            Label next = new Label();
            jumpOnBits(code, 1 << i % 11, IFEQ, next);
            code.visitIincInsn(1, i % 100);
            code.visitLabel(next);
        }
    }

    static void irreducible(MethodVisitor code) {
        Label first = new Label();
        Label second = new Label();
        jumpOnBits(code, 1, IFEQ, second);
        code.visitLabel(first);
        code.visitIincInsn(1, 2);
        code.visitLabel(second);
        code.visitIincInsn(1, 1);
        jumpOnBits(code, 15, IFNE, first);
    }

    static void handlers(MethodVisitor code) {
        for (int i = 0; i < 1500; i++) {
            Label start = new Label();
            Label handler = new Label();
            Label next = new Label();
            code.visitTryCatchBlock(start, handler, handler, null);
            code.visitLabel(start);
            code.visitIntInsn(SIPUSH, 9999);
            code.visitVarInsn(ILOAD, 1);
            emit(code, IDIV);
            code.visitVarInsn(ISTORE, 1);
            code.visitJumpInsn(GOTO, next);
            code.visitLabel(handler);
            emit(code, POP);
            code.visitIincInsn(1, 3);
            code.visitLabel(next);
        }
    }

    static void liveLocals(MethodVisitor code) {
        for (int i = 2; i < 2000; i++) {
            code.visitVarInsn(ILOAD, i - 1);
            emit(code, ICONST_3, IMUL);
            code.visitVarInsn(ISTORE, i);
        }
        diamonds(code, 50);
        for (int i = 2; i < 2000; i++) {
            code.visitVarInsn(ILOAD, 1);
            code.visitVarInsn(ILOAD, i);
            emit(code, IXOR);
            code.visitVarInsn(ISTORE, 1);
        }
    }

    public static void main(String[] arguments) throws Throwable {
        heat("64 KB", 2, code -> diamonds(code, 5900));
        heat("many branches", 2, code -> diamonds(code, 2000));
        heat("irreducible", 2, Pathological::irreducible);
        heat("handlers", 2, Pathological::handlers);
        heat("locals", 2000, Pathological::liveLocals);
        long sum = 0;
        for (int i = 0; i < CALLS; i++) sum += throughChain(i);
        show("handles", sum);
    }
}
