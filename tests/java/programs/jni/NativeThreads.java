// Native threads attach, run Java and detach; native code enters and exits monitors.
// @jni
// @stress
package jni;

import static support.Report.classify;
import static support.Report.show;

public class NativeThreads {
    static Thread attached;

    static native void runAttached(Runnable action, ThreadGroup group, boolean daemon);

    static native int enter(Object lock);

    static native int exit(Object lock);

    static synchronized native void runLocked(Runnable action);

    public static void main(String[] args) throws Exception {
        System.loadLibrary("jni_tests");
        Runnable action = () -> {
            attached = Thread.currentThread();
            System.gc();
            show("in Java", attached, attached.isDaemon(), attached.getState(), new Throwable().getStackTrace().length);
        };
        for (boolean daemon : new boolean[] {false, true}) {
            runAttached(action, new ThreadGroup("natives"), daemon);
            attached.join();
            synchronized (action) { show("afterwards", attached.getState()); }
        }

        Object lock = new Object();
        show("entered twice", enter(lock), enter(lock), lock.hashCode() == lock.hashCode());
        synchronized (lock) { lock.wait(1); }
        show("exits", exit(lock), Thread.holdsLock(lock), exit(lock), Thread.holdsLock(lock));
        classify("one too many", () -> exit(lock));
        classify("synchronized native", () -> runLocked(() -> {
            System.gc();
            show("inside", Thread.holdsLock(NativeThreads.class));
            throw new IllegalStateException();
        }));
        show("outside", Thread.holdsLock(NativeThreads.class));
    }
}
