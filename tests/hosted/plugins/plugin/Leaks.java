package rules;

import api.Host;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** The ways in which a plug-in outstays its unloading. */
public class Leaks implements Runnable, IntSupplier {
    static Object kept;

    @Override
    public void run() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException expected) {
            return;
        }
    }

    @Override
    public int getAsInt() {
        return 1;
    }

    public static Thread startThread() {
        Thread worker = new Thread(new Leaks(), "wörker");
        worker.setDaemon(true);
        worker.start();
        while (worker.getState() != Thread.State.TIMED_WAITING) Thread.yield();
        return worker;
    }

    public static Thread useSharedPool() throws Exception {
        return Host.pool.submit(Thread::currentThread).get();
    }

    public static void setThreadLocal() {
        Host.context.set(new Leaks());
    }

    public static void listen() {
        Host.listeners.add("another");
        Host.listeners.add(new Leaks());
    }

    public static Thread addShutdownHook() {
        Thread hook = new Thread();
        Runtime.getRuntime().addShutdownHook(hook);
        return hook;
    }

    public static List<Object> inList() {
        return new ArrayList<>(List.of(new Leaks()));
    }

    public static void cache(boolean softly) {
        Host.cache = softly ? new SoftReference<>(new Leaks()) : new WeakReference<>(new Leaks());
    }

    public static void bePolled() {
        Host.polled = new Leaks();
    }

    public static native void pause();

    public static void suspend() {
        pause();
    }
}
