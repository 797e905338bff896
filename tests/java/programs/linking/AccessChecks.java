// Who may use a class, field or method (JVMS 5.4.4), by package, subclass, loader and module.
// @asm
// @stress
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.OBJECT;
import static support.ClassBuilder.emit;
import static support.Report.explain;

import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Type;
import support.BytesLoader;
import support.ClassBuilder;

public class AccessChecks {
    static ClassBuilder owner(int access) {
        return new ClassBuilder(V11, "p/Owner").constructor()
            .field(access | ACC_STATIC, "shared", "I", 1)
            .field(access, "own", "I", null)
            .method(access | ACC_STATIC, "function", "()I", code -> emit(code, ICONST_2, IRETURN))
            .method(access, "method", "()I", code -> emit(code, ICONST_3, IRETURN));
    }

    static void construct(MethodVisitor code, String type) {
        code.visitTypeInsn(NEW, type);
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKESPECIAL, type, "<init>", "()V", false);
    }

    static Object use(BytesLoader loader, String client, String parent, Consumer<MethodVisitor> access) {
        try {
            return new ClassBuilder(V11, ACC_PUBLIC | ACC_SUPER, client, parent).constructor()
                .entry("I", access.andThen(code -> code.visitInsn(IRETURN))).into(loader).run(client.replace('/', '.'));
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName();
        }
    }

    static void members(int access, String client, String parent, String receiver, boolean sameLoader) {
        java.util.List<Consumer<MethodVisitor>> uses = java.util.List.of(
            code -> code.visitFieldInsn(GETSTATIC, "p/Owner", "shared", "I"),
            code -> code.visitMethodInsn(INVOKESTATIC, "p/Owner", "function", "()I", false),
            code -> {
                construct(code, receiver);
                code.visitFieldInsn(GETFIELD, "p/Owner", "own", "I");
            },
            code -> {
                construct(code, receiver);
                code.visitMethodInsn(INVOKEVIRTUAL, "p/Owner", "method", "()I", false);
            });
        String label = access + " from " + client + " extends " + parent + " on " + receiver + " " + sameLoader;
        explain(label, () -> uses.stream().map(each -> {
            BytesLoader loader = owner(access).into(new BytesLoader());
            return use(sameLoader ? loader : new BytesLoader(loader), client, parent, each);
        }).toList());
    }

    static void type(String name) {
        explain("class " + name, () -> use(new BytesLoader(), "q/Client", OBJECT, code -> {
            code.visitLdcInsn(Type.getObjectType(name));
            emit(code, POP, ICONST_1);
        }));
        if (name.startsWith("[")) return;
        explain("  as superclass", () -> new ClassBuilder(V11, ACC_PUBLIC, "q/Heir", name).load());
    }

    public static void main(String[] args) {
        for (int access : new int[] {ACC_PUBLIC, ACC_PROTECTED, 0, ACC_PRIVATE}) {
            members(access, "p/Client", OBJECT, "p/Owner", true);
            members(access, "p/Client", OBJECT, "p/Owner", false);
            members(access, "q/Client", OBJECT, "p/Owner", true);
            members(access, "q/Client", "p/Owner", "q/Client", true);
            members(access, "q/Client", "p/Owner", "p/Owner", true);
        }
        type("java/util/ArrayList");
        type("java/lang/AbstractStringBuilder");
        type("[[Ljava/lang/AbstractStringBuilder;");
        type("jdk/internal/misc/VM");
        type("[Ljdk/internal/misc/VM;");
    }
}
