// An int that is stored or returned as a smaller type is narrowed by the instruction itself.
// @asm
// @stress
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.emit;
import static support.Report.classify;

import java.util.List;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Type;
import support.ClassBuilder;

public class ImplicitNarrowing {
    static Object run(String type, int value, Consumer<MethodVisitor> body) throws Throwable {
        return new ClassBuilder(V11, "N").constructor()
            .field(ACC_STATIC, "shared", type, null).field(0, "own", type, null)
            .method(ACC_STATIC, "result", "()" + type, code -> {
                code.visitLdcInsn(value);
                code.visitInsn(IRETURN);
            })
            .entry("I", body.andThen(code -> code.visitInsn(IRETURN))).run();
    }

    static void narrow(String type, int arrayType, int value) {
        classify(type + " " + Integer.toHexString(value), () -> List.of(
            run(type, value, code -> code.visitMethodInsn(INVOKESTATIC, "N", "result", "()" + type, false)),
            run(type, value, code -> {
                code.visitLdcInsn(value);
                code.visitFieldInsn(PUTSTATIC, "N", "shared", type);
                code.visitFieldInsn(GETSTATIC, "N", "shared", type);
            }),
            run(type, value, code -> {
                code.visitTypeInsn(NEW, "N");
                emit(code, DUP, DUP);
                code.visitMethodInsn(INVOKESPECIAL, "N", "<init>", "()V", false);
                code.visitLdcInsn(value);
                code.visitFieldInsn(PUTFIELD, "N", "own", type);
                code.visitFieldInsn(GETFIELD, "N", "own", type);
            }),
            run(type, value, code -> {
                code.visitInsn(ICONST_1);
                code.visitIntInsn(NEWARRAY, arrayType);
                emit(code, ICONST_0, DUP2);
                code.visitLdcInsn(value);
                emit(code, Type.getType(type).getOpcode(IASTORE), Type.getType(type).getOpcode(IALOAD));
            })));
    }

    public static void main(String[] args) {
        for (int value : new int[] {2, 0x1234_8183, -1}) {
            narrow("Z", T_BOOLEAN, value);
            narrow("B", T_BYTE, value);
            narrow("C", T_CHAR, value);
            narrow("S", T_SHORT, value);
        }
    }
}
