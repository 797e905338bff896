// A class that is its own ancestor cannot be loaded, and the loader stays usable.
// @asm
// @stress
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.OBJECT;
import static support.Report.explain;

import support.BytesLoader;
import support.ClassBuilder;

public class Circularity {
    public static void main(String[] args) {
        BytesLoader loader = new BytesLoader();
        int anInterface = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT;
        new ClassBuilder(V11, ACC_PUBLIC, "Self", "Self").into(loader);
        new ClassBuilder(V11, ACC_PUBLIC, "A", "B").into(loader);
        new ClassBuilder(V11, ACC_PUBLIC, "B", "C").into(loader);
        new ClassBuilder(V11, ACC_PUBLIC, "C", "A").into(loader);
        new ClassBuilder(V11, anInterface, "I", OBJECT, "J").into(loader);
        new ClassBuilder(V11, anInterface, "J", OBJECT, "I").into(loader);
        new ClassBuilder(V11, ACC_PUBLIC, "Outside", OBJECT, "I").into(loader);
        for (String name : new String[] {"Self", "A", "B", "A", "I", "Outside"}) {
            explain(name, () -> Class.forName(name, false, loader));
        }
        new ClassBuilder(V11, "C").into(loader);
        explain("after mending C", () -> Class.forName("A", true, loader).getSuperclass().getSuperclass());
    }
}
