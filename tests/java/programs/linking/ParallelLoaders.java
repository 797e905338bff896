// Threads load through the same loaders at once, and through two loaders that delegate to each other.
// @asm
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.show;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import support.ClassBuilder;
import support.Threads;

public class ParallelLoaders {
    static final int CHAIN = 24;
    static final AtomicInteger definitions = new AtomicInteger();

    /** Class Cn extends Cn-1. */
    static byte[] link(String name) {
        int number = Integer.parseInt(name.substring(1));
        definitions.incrementAndGet();
        Thread.yield();
        return new ClassBuilder(V11, ACC_PUBLIC, name, number == 0 ? ClassBuilder.OBJECT : "C" + (number - 1)).bytes();
    }

    /** Defines the classes of one parity and leaves the others to its partner. */
    static class Alternating extends ClassLoader {
        static { registerAsParallelCapable(); }

        Alternating partner;
        int parity;

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (Integer.parseInt(name.substring(1)) % 2 != parity) return partner.loadClass(name);
            byte[] bytes = link(name);
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override protected Object getClassLoadingLock(String name) { return name.intern(); }
    }

    /** Takes no lock: it counts on the one that the VM holds for a loader that is not parallel capable. */
    static class Serial extends ClassLoader {
        volatile boolean alwaysLocked = true;

        @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
            alwaysLocked &= Thread.holdsLock(this);
            if (name.startsWith("java.")) return Class.forName(name);
            byte[] bytes = link(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static void race(String label, ClassLoader... loaders) throws InterruptedException {
        definitions.set(0);
        Set<Class<?>> distinct = ConcurrentHashMap.newKeySet();
        Threads.inParallel(4, thread -> {
            for (int i = 0; i < CHAIN; i++) {
                try {
                    distinct.add(Class.forName("C" + (i * 5 + thread) % CHAIN, true, loaders[thread % loaders.length]));
                } catch (ClassNotFoundException e) {
                    throw new AssertionError(e);
                }
            }
        });
        show(label, distinct.size(), "classes from", definitions, "definitions");
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 5; round++) {
            Alternating even = new Alternating();
            Alternating odd = new Alternating();
            even.partner = odd;
            odd.partner = even;
            odd.parity = 1;
            race("parallel", even, odd);
            Serial serial = new Serial();
            race("serial", serial);
            show("  locked by the VM", serial.alwaysLocked);
        }
    }
}
