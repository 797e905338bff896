package support;

import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** Starts threads and waits for conditions, so that no program's output depends on timing. */
public final class Threads {
    public static Thread start(String name, Report.Statement body) {
        Thread thread = new Thread(() -> {
            try {
                body.execute();
            } catch (Throwable thrown) {
                thrown.printStackTrace(System.out);
            }
        }, name);
        thread.start();
        return thread;
    }

    /** Runs {@code body} on {@code count} threads, each with its own number, and waits for them all. */
    public static void inParallel(int count, IntConsumer body) throws InterruptedException {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int number = i;
            threads[i] = start("worker-" + i, () -> body.accept(number));
        }
        for (Thread thread : threads) thread.join();
    }

    public static void awaitState(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
    }

    /** Collects until the condition holds; false if it still does not after some seconds. */
    public static boolean collectUntil(BooleanSupplier condition) throws InterruptedException {
        for (int round = 0; round < 100; round++) {
            System.gc();
            if (condition.getAsBoolean()) return true;
            Thread.sleep(round + 1);
        }
        return false;
    }
}
