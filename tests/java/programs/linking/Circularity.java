// A class that is its own ancestor cannot be loaded, and the loader stays usable.
// @asm
// @stress
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.OBJECT;
import static support.Report.explain;
import static support.Report.show;

import java.util.concurrent.CountDownLatch;
import support.BytesLoader;
import support.ClassBuilder;
import support.Threads;

public class Circularity {
    /** Two threads each hold the lock of one class before either asks for its superclass, which is the other. */
    static class Crossing extends ClassLoader {
        static { registerAsParallelCapable(); }

        final CountDownLatch bothLocked = new CountDownLatch(2);
        final CountDownLatch firstAsksForSuper = new CountDownLatch(1);

        @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (Thread.holdsLock(getClassLoadingLock("First"))) firstAsksForSuper.countDown();
            return super.loadClass(name);
        }

        @Override protected Class<?> findClass(String name) {
            boolean isFirst = name.equals("First");
            bothLocked.countDown();
            try {
                (isFirst ? bothLocked : firstAsksForSuper).await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            byte[] bytes = new ClassBuilder(V11, ACC_PUBLIC, name, isFirst ? "Second" : "First").bytes();
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static void loadFromBothEnds() throws InterruptedException {
        ClassLoader loader = new Crossing();
        String[] names = {"First", "Second"};
        Object[] outcomes = new Object[names.length];
        Threads.inParallel(names.length, index -> {
            try {
                outcomes[index] = Class.forName(names[index], false, loader);
            } catch (ClassNotFoundException | LinkageError refusal) {
                outcomes[index] = refusal.getClass();
            }
        });
        show("from both ends", outcomes);
    }

    public static void main(String[] args) throws InterruptedException {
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
        loadFromBothEnds();
    }
}
