// What ThreadMXBean says of one thread, by its id: with and without a stack, and with the monitors that it holds.
// @stress
package library;

import static support.Report.show;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import support.Threads;

public class ThreadQueries {
    static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();

    static class Gate {}

    static void ask(Thread thread) {
        for (int depth = 0; depth <= 1; depth++) {
            ThreadInfo info = BEAN.getThreadInfo(thread.getId(), depth);
            show(info.getThreadName(), info.getThreadState(), info.getLockInfo().getClassName(), info.getLockOwnerName(),
                info.getStackTrace().length, info.isInNative(), BEAN.getThreadCpuTime(thread.getId()) >= 0);
        }
    }

    static void showMonitors(Thread thread) {
        ThreadInfo info = BEAN.getThreadInfo(new long[] {thread.getId()}, true, false)[0];
        show("  holds", Arrays.stream(info.getLockedMonitors()).map(each -> each.getClassName()).sorted().toList());
    }

    public static void main(String[] args) throws Exception {
        Gate gate = new Gate();
        ReentrantLock lock = new ReentrantLock();
        Thread blocked, parked;
        lock.lock();
        synchronized (gate) {
            blocked = Threads.start("blocked", () -> {
                synchronized (ThreadQueries.class) {
                    synchronized (gate) {}
                }
            });
            parked = Threads.start("parked", () -> lock.lock());
            Threads.awaitState(blocked, Thread.State.BLOCKED);
            Threads.awaitState(parked, Thread.State.WAITING);
            for (Thread each : new Thread[] {blocked, parked}) {
                ask(each);
                showMonitors(each);
            }
            showMonitors(Thread.currentThread());
        }
        lock.unlock();
        blocked.join();
        parked.join();
        long[] gone = {blocked.getId(), new Thread().getId(), Long.MAX_VALUE};
        show("not alive", BEAN.getThreadInfo(gone), BEAN.getThreadCpuTime(gone[0]));
    }
}
