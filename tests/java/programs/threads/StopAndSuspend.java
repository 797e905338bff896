// Thread.stop, suspend and resume, of threads that compute, sleep, wait and park.
package threads;

import static support.Report.show;

import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import support.Report;
import support.Threads;

@SuppressWarnings("removal")
public class StopAndSuspend {
    static final Object monitor = new Object();
    static volatile long progress;
    static volatile String ending;

    static void compute() {
        while (true) progress++;
    }

    static void awaitProgress() {
        long before = progress;
        while (progress < before + 200_000) Thread.yield();
    }

    static Thread start(Report.Statement body) {
        return Threads.start("target", () -> {
            try {
                synchronized (monitor) {
                    body.execute();
                }
            } catch (Throwable thrown) {
                ending = thrown.getClass().getName() + ", holding the monitor: " + Thread.holdsLock(monitor);
            }
        });
    }

    static void stop(String what, Thread target) throws InterruptedException {
        ending = null;
        target.stop();
        target.join();
        show(what, ending);
    }

    static void stopBlocked(String what, Thread.State state, Report.Statement body) throws InterruptedException {
        Thread target = start(body);
        Threads.awaitState(target, state);
        stop(what, target);
    }

    static boolean isSuspended(Thread target) {
        return ManagementFactory.getThreadMXBean().getThreadInfo(target.getId()).isSuspended();
    }

    public static void main(String[] args) throws Exception {
        Thread busy = start(StopAndSuspend::compute);
        for (int round = 0; round < 3; round++) {
            awaitProgress();
            busy.suspend();
            long suspendedAt = progress;
            System.gc();
            Thread.sleep(20);
            show("suspended", progress == suspendedAt, isSuspended(busy), busy.getState());
            busy.resume();
        }
        awaitProgress();
        show("resumed", isSuspended(busy));
        busy.suspend();
        stop("computing", busy);

        stopBlocked("sleeping", Thread.State.TIMED_WAITING, () -> Thread.sleep(600_000));
        stopBlocked("waiting", Thread.State.WAITING, monitor::wait);
        stopBlocked("parked", Thread.State.WAITING, () -> {
            while (true) LockSupport.park();
        });
    }
}
