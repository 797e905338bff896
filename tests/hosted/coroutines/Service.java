import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntUnaryOperator;

/** Plain blocking code, which does not know that it suspends. */
public class Service {
    static native int fetch(int key);
    static native String join(String first, String second, int[] written);

    static final ThreadLocal<String> LOCAL = new ThreadLocal<>();
    static final ReentrantLock LOCK = new ReentrantLock();
    static volatile Thread waiter;

    static int sum(int count) {
        int total = 0;
        for (int key = 1; key <= count; key++) total += fetch(key);
        return total;
    }

    static String echo(String text, int... numbers) {
        return text + fetch(numbers.length) + java.util.Arrays.toString(numbers);
    }

    static void fail() throws java.io.IOException {
        throw new java.io.IOException("after " + fetch(1));
    }

    static String recover() {
        try {
            return "got " + fetch(1);
        } catch (RuntimeException failure) {
            return failure + " in " + failure.getStackTrace()[0].getMethodName() + " from "
                    + failure.getStackTrace()[1].getMethodName();
        }
    }

    static String joined() {
        int[] written = {0};
        return join("a text that is too long for a small string, ", "and another one that is just as long", written)
                + written[0];
    }

    static int twice(IntUnaryOperator step) {
        return step.applyAsInt(step.applyAsInt(1));
    }

    static synchronized int underMonitor() {
        return fetch(1);
    }

    static int underNative(IntUnaryOperator step) {
        return step.applyAsInt(1);
    }

    static class Refused {
        static final int VALUE = fetch(1);
    }

    static class Blocked {
        static final int VALUE = fetch(1);
    }

    static int inInitializer(boolean blocks) {
        return blocks ? Blocked.VALUE : Refused.VALUE;
    }

    static Thread keepIdentity(String name) {
        Thread first = Thread.currentThread();
        if (LOCAL.get() != null) throw new AssertionError("another call's thread-local");
        LOCAL.set(name);
        for (int key = 0; key < 3; key++) {
            fetch(key);
            if (Thread.currentThread() != first || !name.equals(LOCAL.get())) throw new AssertionError(name);
        }
        return first;
    }

    static void holdLock() {
        LOCK.lock();
        try {
            fetch(1);
        } finally {
            LOCK.unlock();
        }
    }

    static native void unwound();

    static void cleanUpSlowly() throws InterruptedException {
        try {
            holdLock();
        } finally {
            for (int i = 0; i < 20_000; i++) isLocked();
            Thread.sleep(1);
            unwound();
        }
    }

    static boolean isLocked() {
        return LOCK.isLocked();
    }

    static boolean canLock() {
        if (!LOCK.tryLock()) return false;
        LOCK.unlock();
        return true;
    }

    static String awaitInterrupt() {
        waiter = Thread.currentThread();
        int got = fetch(1);
        try {
            Thread.sleep(60_000);
            return "slept";
        } catch (InterruptedException expected) {
            return "interrupted after " + got;
        }
    }

    static int hold(Object held) {
        waiter = Thread.currentThread();
        return fetch(1) + held.hashCode();
    }

    static void spin() {
        for (fetch(1); ; ) {}
    }

    static void persist() {
        while (true) {
            try {
                fetch(1);
            } catch (Throwable ignored) {
                // A cancellation must end even this.
            }
        }
    }

    static void exit(int status) {
        fetch(1);
        System.exit(status);
    }

    static long deep(int depth, int id) {
        if (depth == 0) return fetch(id) + fetch(id + 1);
        long[] own = {id, depth};
        return deep(depth - 1, id) + own[0] * own[1];
    }
}
