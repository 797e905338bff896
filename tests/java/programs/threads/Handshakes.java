// One thread's stack is read whole while it runs, blocks or ends, and while others collect and read it too.
// @stress
package threads;

import static support.Report.show;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import support.Threads;

public class Handshakes {
    static final ThreadMXBean bean = ManagementFactory.getThreadMXBean();
    static final AtomicInteger torn = new AtomicInteger();
    static volatile boolean stop;
    static Object sink;

    static void even(int depth) {
        if (depth % 8 == 6) LockSupport.parkNanos(1);
        if (depth > 0) odd(depth - 1);
    }

    static void odd(int depth) {
        if (depth == 1) sink = new long[4];
        even(depth - 1);
    }

    /** From the oldest frame, the two methods take turns. */
    static void check(StackTraceElement[] trace) {
        String expected = "even";
        for (int index = trace.length - 1; index >= 0; index--) {
            String name = trace[index].getMethodName();
            if (!name.equals("even") && !name.equals("odd")) continue;
            if (!name.equals(expected)) torn.incrementAndGet();
            expected = name.equals("even") ? "odd" : "even";
        }
    }

    static void read(Thread target) {
        check(target.getStackTrace());
        ThreadInfo info = bean.getThreadInfo(target.getId(), Integer.MAX_VALUE);
        if (info != null) check(info.getStackTrace());
    }

    static void busyThread() throws InterruptedException {
        Thread busy = Threads.start("busy", () -> {
            for (int round = 0; !stop; round++) even(2 * (round % 5));
        });
        Threads.inParallel(3, number -> {
            for (int round = 0; round < 30; round++) {
                read(busy);
                if (number == 0 && round % 10 == 0) System.gc();
            }
        });
        stop = true;
        busy.join();
    }

    static void endingThreads() throws InterruptedException {
        int framesAfterEnd = 0;
        for (int round = 0; round < 20; round++) {
            Thread brief = Threads.start("brief", () -> even(20));
            for (int reads = 0; reads < 5 && brief.isAlive(); reads++) read(brief);
            brief.join();
            framesAfterEnd += brief.getStackTrace().length;
        }
        show("frames after the end", framesAfterEnd);
    }

    static synchronized void enter() {}

    static void blockedThread() throws InterruptedException {
        Thread blocked;
        synchronized (Handshakes.class) {
            blocked = Threads.start("blocked", Handshakes::enter);
            Threads.awaitState(blocked, Thread.State.BLOCKED);
            ThreadInfo info = bean.getThreadInfo(blocked.getId(), 1);
            show("blocked", info.getThreadState(), info.getLockOwnerName(), info.getStackTrace()[0].getMethodName());
        }
        blocked.join();
    }

    public static void main(String[] args) throws Exception {
        busyThread();
        endingThreads();
        blockedThread();
        show("torn", torn.get());
        show("own", bean.getThreadInfo(Thread.currentThread().getId(), 9).getStackTrace()[0].isNativeMethod());
    }
}
