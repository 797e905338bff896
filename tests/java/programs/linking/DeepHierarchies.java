// Hierarchies that are far deeper than any real one, yet within the limits.
// @asm
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.show;

import jdk.internal.org.objectweb.asm.ClassWriter;
import support.BytesLoader;

public class DeepHierarchies {
    static final BytesLoader LOADER = new BytesLoader();

    static Class<?> define(int flags, String name, String parent, String... interfaces) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V11, ACC_PUBLIC | ACC_ABSTRACT | flags, name, null, parent, interfaces);
        return LOADER.define(name, writer.toByteArray());
    }

    static void chain(int depth) {
        Class<?> first = define(0, "C0", "java/lang/Object"), last = first;
        for (int i = 1; i < depth; i++) last = define(0, "C" + i, "C" + (i - 1));
        show("chain", first.isAssignableFrom(last), last.isAssignableFrom(first));
    }

    /** Each interface extends the two before it, so the paths to the first are beyond counting. */
    static void lattice(int depth) {
        Class<?> first = define(ACC_INTERFACE, "I0", "java/lang/Object"), last = first;
        define(ACC_INTERFACE, "I1", "java/lang/Object");
        for (int i = 2; i < depth; i++) {
            last = define(ACC_INTERFACE, "I" + i, "java/lang/Object", "I" + (i - 1), "I" + (i - 2));
        }
        show("lattice", first.isAssignableFrom(last), last.isAssignableFrom(first));
    }

    public static void main(String[] args) {
        if (args.length == 0 || args[0].equals("chain")) chain(args.length == 0 ? 500 : 100_000);
        if (args.length == 0 || args[0].equals("lattice")) lattice(args.length == 0 ? 20 : 100_000);
    }
}
