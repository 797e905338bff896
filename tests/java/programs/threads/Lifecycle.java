// A thread's states, attributes, group and end.
// @stress
package threads;

import static support.Report.classify;
import static support.Report.show;
import static support.Threads.awaitState;

import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

public class Lifecycle {
    static final Object lock = new Object();
    static volatile int stage;

    static void passThroughStates() {
        try {
            while (stage < 1) Thread.onSpinWait();
            synchronized (lock) {
                while (stage < 2) lock.wait();
            }
            while (stage < 3) LockSupport.parkNanos(60_000_000_000L);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void showOnceIn(Thread thread, Thread.State state) throws InterruptedException {
        awaitState(thread, state);
        show("state", state, Arrays.stream(thread.getStackTrace()).map(StackTraceElement::getMethodName).toList());
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        show("main", main, main.getState(), main.isDaemon(), main.isAlive(), main.getThreadGroup().getParent());
        ThreadGroup group = new ThreadGroup("group");
        Thread thread = new Thread(group, "subject") {
            @Override public void run() { passThroughStates(); }
        };
        show("before", thread.getState(), thread.isAlive(), thread.getStackTrace());
        synchronized (lock) {
            thread.start();
            thread.setName("renamed to more than fifteen bytes");
            thread.setPriority(3);
            show("started", thread, thread.getState(), group.activeCount());
            stage = 1;
            showOnceIn(thread, Thread.State.BLOCKED);
        }
        showOnceIn(thread, Thread.State.WAITING);
        show("listed", Thread.getAllStackTraces().containsKey(thread));
        synchronized (lock) {
            stage = 2;
            lock.notify();
            show("notified", thread.getState());
        }
        showOnceIn(thread, Thread.State.TIMED_WAITING);
        stage = 3;
        LockSupport.unpark(thread);
        thread.join();
        show("after", thread.getState(), thread.isAlive(), thread.getThreadGroup(), thread.getStackTrace());
        classify("started twice", () -> thread.start());

        InheritableThreadLocal<Integer> inherited = new InheritableThreadLocal<>();
        inherited.set(2);
        int[] total = {0};
        for (int i = 0; i < 200; i++) support.Threads.start("brief", () -> total[0] += inherited.get()).join();
        show("brief threads", total[0]);
    }
}
