// wait gives up every level of a lock and takes them back; notify wakes one waiter and notifyAll the rest.
// @stress
package threads;

import static support.Report.show;

import support.Threads;

public class WaitAndNotify {
    static class Slot {
        private Long value;

        synchronized void put(long next) throws InterruptedException {
            while (value != null) wait();
            value = next;
            notifyAll();
        }

        synchronized long take() throws InterruptedException {
            while (value == null) wait();
            long taken = value;
            value = null;
            notifyAll();
            return taken;
        }
    }

    static final Object gate = new Object();
    static int tickets;
    static int passed;

    static void pass() throws InterruptedException {
        synchronized (gate) {
            synchronized (gate) {
                while (tickets == 0) gate.wait();
            }
            tickets--;
            if (Thread.holdsLock(gate)) passed++;
        }
    }

    public static void main(String[] args) throws Exception {
        Slot slot = new Slot();
        for (int producer = 0; producer < 3; producer++) {
            Threads.start("producer", () -> {
                for (long i = 1; i <= 300; i++) slot.put(i * i);
            });
        }
        long sum = 0;
        for (int i = 0; i < 900; i++) sum += slot.take();
        show("handed over", sum);

        Thread[] waiters = new Thread[4];
        for (int i = 0; i < waiters.length; i++) {
            waiters[i] = Threads.start("waiter", WaitAndNotify::pass);
            Threads.awaitState(waiters[i], Thread.State.WAITING);
        }
        System.gc();
        synchronized (gate) {
            tickets = waiters.length;
            gate.notify();
            show("woken by notify", java.util.Arrays.stream(waiters).map(Thread::getState).sorted().toList());
            gate.notifyAll();
        }
        for (Thread waiter : waiters) waiter.join();
        show("passed", passed);

        long start = System.nanoTime();
        synchronized (gate) {
            gate.notify();
            gate.wait(30);
        }
        show("a notification is not kept", System.nanoTime() - start >= 29_000_000);
    }
}
