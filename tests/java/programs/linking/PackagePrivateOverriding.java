// A package-private method is overridden only from its own run-time package, or through a method that was (JVMS 5.4.5).
// @asm
// @stress
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.explain;

import support.BytesLoader;
import support.ClassBuilder;

public class PackagePrivateOverriding {
    /** A class whose {@code who()} gives its name, and whose {@code call()} calls that virtually. */
    static ClassBuilder type(String name, String parent, int access) {
        return type(V11, name, parent, access);
    }

    static ClassBuilder type(int version, String name, String parent, int access) {
        return new ClassBuilder(version, ACC_PUBLIC | ACC_SUPER, name, parent).constructor()
            .method(access, "who", "()Ljava/lang/String;", code -> {
                code.visitLdcInsn(name);
                code.visitInsn(ARETURN);
            })
            .method(ACC_PUBLIC | ACC_STATIC, "call", "(L" + name + ";)Ljava/lang/String;", code -> {
                code.visitVarInsn(ALOAD, 0);
                code.visitMethodInsn(INVOKEVIRTUAL, name, "who", "()Ljava/lang/String;", false);
                code.visitInsn(ARETURN);
            });
    }

    /** What each class of the chain reaches when it calls {@code who()} on an instance of the last. */
    static String reached(ClassLoader loader, String last) throws Exception {
        Object instance = loader.loadClass(last).getConstructor().newInstance();
        String result = "";
        for (Class<?> type = instance.getClass(); type != Object.class; type = type.getSuperclass()) {
            result = type.getMethod("call", type).invoke(null, instance) + " " + result;
        }
        return result.trim();
    }

    public static void main(String[] args) {
        int[] accesses = {0, ACC_PUBLIC, ACC_PRIVATE};
        for (String packages : new String[] {"ppp", "ppq", "pqp", "pqq"}) {
            for (int middle : accesses) {
                for (int last : accesses) {
                    String a = packages.charAt(0) + "/A";
                    String b = packages.charAt(1) + "/B";
                    String c = packages.charAt(2) + "/C";
                    BytesLoader loader = type(a, ClassBuilder.OBJECT, 0).into(new BytesLoader());
                    type(b, a, middle).into(loader);
                    type(c, b, last).into(loader);
                    explain(packages + " 0 " + middle + " " + last, () -> reached(loader, c.replace('/', '.')));
                }
            }
        }
        for (int version : new int[] {V1_5, V1_6, V1_7}) {
            for (int first : new int[] {0, ACC_PROTECTED, ACC_PUBLIC}) {
                for (String packages : new String[] {"ppq", "pqp", "pqr"}) {
                    String a = packages.charAt(0) + "/A", b = packages.charAt(1) + "/B", c = packages.charAt(2) + "/C";
                    BytesLoader loader = type(a, ClassBuilder.OBJECT, first).into(new BytesLoader());
                    type(b, a, 0).into(loader);
                    type(version, c, b, ACC_PUBLIC).into(loader);
                    explain("narrowed " + packages + " " + first + ", version " + version,
                        () -> reached(loader, c.replace('/', '.')));
                }
            }
        }
        BytesLoader parent = type("p/A", ClassBuilder.OBJECT, 0).into(new BytesLoader());
        explain("same name, other loader", () -> reached(type("p/B", "p/A", 0).into(new BytesLoader(parent)), "p.B"));
        BytesLoader closed = type("p/A", ClassBuilder.OBJECT, ACC_FINAL).into(new BytesLoader());
        explain("final, same package", () -> reached(type("p/B", "p/A", 0).into(closed), "p.B"));
        explain("final, other package", () -> reached(type("q/B", "p/A", 0).into(closed), "q.B"));
    }
}
