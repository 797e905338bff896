// Mutual exclusion under contention, deep recursion, release by exceptions, and hash codes of locked objects.
// @stress
package threads;

import static support.Report.show;

import support.Threads;

public class Monitors {
    static long byClass;
    long byInstance;

    static synchronized void addToClass() { byClass++; }

    synchronized void addToInstance(boolean fail) {
        byInstance++;
        if (fail) throw new IllegalStateException();
    }

    static boolean nest(Object lock, int depth, Runnable innermost) {
        synchronized (lock) {
            if (depth > 0) nest(lock, depth - 1, innermost);
            else innermost.run();
            return Thread.holdsLock(lock);
        }
    }

    static int hashAll(Object[] locks, int index) {
        if (index == locks.length) return 0;
        synchronized (locks[index]) {
            int hash = locks[index].hashCode();
            return hashAll(locks, index + 1) + (hash == locks[index].hashCode() ? 1 : 0);
        }
    }

    public static void main(String[] args) throws Exception {
        Monitors shared = new Monitors();
        int[][] cells = new int[16][1];
        Threads.inParallel(4, thread -> {
            for (int i = 0; i < 30_000; i++) {
                addToClass();
                try {
                    shared.addToInstance(i % 1000 == 0);
                } catch (IllegalStateException e) {
                    Thread.yield();
                }
                int[] cell = cells[i % cells.length];
                synchronized (cell) { cell[0] += thread; }
            }
        });
        show("contended", byClass, shared.byInstance, cells);

        for (int depth : new int[] {1, 7, 300, 1100}) {
            Object lock = new Object();
            int[] hash = new int[1];
            show("depth " + depth, nest(lock, depth, () -> hash[0] = lock.hashCode()), Thread.holdsLock(lock),
                hash[0] == lock.hashCode());
        }

        Object held = new Object();
        int[] seen = new int[2];
        Thread contender;
        synchronized (held) {
            Threads.start("hasher", () -> seen[0] = held.hashCode()).join();
            contender = Threads.start("contender", () -> nest(held, 2, () -> seen[1] = held.hashCode()));
            Threads.awaitState(contender, Thread.State.BLOCKED);
            System.gc();
        }
        contender.join();
        show("hashed by others while locked", seen[0] == held.hashCode(), seen[1] == held.hashCode());

        Object[] many = new Object[500];
        java.util.Arrays.setAll(many, i -> new Object());
        show("held at once", hashAll(many, 0));
    }
}
