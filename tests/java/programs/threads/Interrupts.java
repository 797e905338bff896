// Each way of blocking, interrupted before and during the wait.
// @stress
package threads;

import static support.Report.attempt;
import static support.Report.show;

import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.locks.LockSupport;
import support.Report.Statement;
import support.Threads;

public class Interrupts {
    static final Object lock = new Object();

    static void observe(String label, Statement blocking) {
        attempt(label, blocking);
        show("  still interrupted", Thread.interrupted());
    }

    static void interrupt(String label, Thread.State state, Statement blocking) throws InterruptedException {
        Thread.currentThread().interrupt();
        observe(label + ", before", blocking);
        Thread thread = Threads.start(label, () -> observe(label + ", during", blocking));
        Threads.awaitState(thread, state);
        thread.interrupt();
        thread.join();
    }

    static void await(long millis) throws InterruptedException {
        synchronized (lock) {
            try {
                lock.wait(millis);
            } finally {
                show("  holds the lock", Thread.holdsLock(lock));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        interrupt("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        interrupt("wait", Thread.State.WAITING, () -> await(0));
        interrupt("timed wait", Thread.State.TIMED_WAITING, () -> await(Long.MAX_VALUE));
        interrupt("join", Thread.State.WAITING, () -> main.join());
        interrupt("queue", Thread.State.WAITING, () -> new SynchronousQueue<>().take());
        interrupt("park", Thread.State.WAITING, () -> {
            while (!Thread.currentThread().isInterrupted()) LockSupport.park();
        });
        main.interrupt();
        observe("sleep(0)", () -> Thread.sleep(0));

        Thread blocked;
        synchronized (lock) {
            blocked = Threads.start("blocked", () -> observe("entering a monitor", () -> {
                synchronized (lock) { show("  entered", Thread.holdsLock(lock)); }
            }));
            Threads.awaitState(blocked, Thread.State.BLOCKED);
            blocked.interrupt();
            Thread.sleep(20);
            show("is not interruptible", blocked.getState());
        }
        blocked.join();
    }
}
