// A loader that is not parallel capable is asked for a name by one thread at a time, even if it gives up its lock.
// @asm
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.explain;
import static support.Report.show;

import support.ClassBuilder;
import support.Threads;

public class WaitingLoaders {
    /** The first request waits on the loader until somebody notifies it, and then succeeds or fails. */
    static class Waiting extends ClassLoader {
        final boolean failsAtFirst;
        int requests;

        Waiting(boolean failsAtFirst) { this.failsAtFirst = failsAtFirst; }

        @Override protected synchronized Class<?> findClass(String name) throws ClassNotFoundException {
            if (++requests == 1) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                if (failsAtFirst) throw new ClassNotFoundException(name);
            }
            byte[] bytes = new ClassBuilder(V11, name).bytes();
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static class Recursive extends ClassLoader {
        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            return Class.forName(name, false, this);
        }
    }

    public static void main(String[] args) throws Exception {
        for (boolean failsAtFirst : new boolean[] {false, true}) {
            Waiting loader = new Waiting(failsAtFirst);
            Thread first = Threads.start("first", () -> explain("first", () -> Class.forName("C", false, loader)));
            Threads.awaitState(first, Thread.State.WAITING);
            Class<?> second;
            boolean stillLocked;
            Thread.currentThread().interrupt();
            synchronized (loader) {
                second = Class.forName("C", false, loader);
                stillLocked = Thread.holdsLock(loader);
            }
            boolean stillInterrupted = Thread.interrupted();
            first.join();
            show("second", second, loader.requests, stillLocked, Thread.holdsLock(loader), stillInterrupted);
        }
        explain("asks for the same name again", () -> Class.forName("C", false, new Recursive()));
    }
}
