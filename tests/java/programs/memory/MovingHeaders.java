// Locks, sleeping threads and identity hashes follow their objects through collections. @Contended is disregarded
// outside the JDK.
// @stress
package memory;

import static support.Report.show;

import java.util.ArrayList;
import java.util.List;
import support.Threads;

public class MovingHeaders {
    static class Padded {
        @jdk.internal.vm.annotation.Contended int apart;
        int beside;
    }

    static Object garbage;
    static int arrived;
    static boolean isOpen;

    static void collect() {
        for (int i = 0; i < 200; i++) garbage = new byte[1000];
        System.gc();
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static void hashes() {
        List<Object> kept = new ArrayList<>();
        List<Integer> hashes = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            Object made = i % 1000 == 0 ? new long[100_000] : i % 2 == 0 ? new Object() : new byte[i % 9];
            int hash = made.hashCode();
            if (i % 3 == 2) continue;
            kept.add(made);
            hashes.add(hash);
            if (i % 1000 == 999) collect();
        }
        collect();
        int same = 0;
        for (int i = 0; i < kept.size(); i++) {
            synchronized (kept.get(i)) {
                if (kept.get(i).hashCode() == hashes.get(i)) same++;
            }
        }
        show("hashes kept", same);
    }

    static void sleepers() throws InterruptedException {
        Object gate = new Object();
        Object other = new Object();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            threads.add(Threads.start("waiter", () -> {
                synchronized (gate) {
                    synchronized (gate) {
                        while (!isOpen) gate.wait();
                    }
                    arrived++;
                }
            }));
            await(threads.get(i), Thread.State.WAITING);
        }
        collect();
        synchronized (gate) {
            synchronized (other) {
                threads.add(Threads.start("blocked", () -> {
                    synchronized (gate) { arrived++; }
                }));
                await(threads.get(3), Thread.State.BLOCKED);
                collect();
                synchronized (gate) {
                    isOpen = true;
                    gate.notifyAll();
                }
                collect();
                show("held", Thread.holdsLock(gate), Thread.holdsLock(other), arrived);
            }
        }
        for (Thread each : threads) each.join();
        show("released", Thread.holdsLock(gate), arrived);
    }

    public static void main(String[] args) throws Exception {
        hashes();
        sleepers();
        show("padded", ContendedFields.offset(Padded.class, "beside") + ContendedFields.offset(Padded.class, "apart") > 128);
    }
}
