// The VM's own work, raced against itself: a wrong count, a crash or a hang shows a fault.
package threads;

import static support.Report.show;

import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import support.BytesLoader;
import support.Threads;

public class Races {
    static final int THREADS = 4;
    static volatile boolean isOver;

    public static class Shape {
        public int corners() { return 0; }
    }

    public static class Square extends Shape {
        static final int CORNERS = Integer.parseInt("4");

        @Override public int corners() { return CORNERS; }
    }

    public static class Tally {
        static final Object LOCK = new Object();
        static long locked;
    }

    /** Each copy is initialised, resolved, compiled and invalidated while several threads run it, and then unloaded. */
    public static class Work implements LongSupplier {
        @Override public long getAsLong() {
            long sum = 0;
            Shape shape = new Shape();
            for (int i = 0; i < 3000; i++) {
                if (i == 2500) shape = new Square();
                sum += shape.corners() + new int[i & 7].length;
                if (i % 16 != 0) continue;
                synchronized (Tally.LOCK) {
                    Tally.locked++;
                    if (i % 512 == 0) Tally.LOCK.hashCode();
                    if (i % 1024 == 0) Thread.yield();
                }
            }
            return sum;
        }

        @Override public String toString() { return Long.toString(Tally.locked); }
    }

    static LongSupplier freshWork() throws Exception {
        ClassLoader loader = new BytesLoader().withCopiesOf(Work.class, Shape.class, Square.class, Tally.class);
        return (LongSupplier) loader.loadClass(Work.class.getName()).getConstructor().newInstance();
    }

    static void disturb() throws InterruptedException {
        for (int turn = 0; !isOver; turn++) {
            if (turn % 4 == 0) System.gc();
            Thread.getAllStackTraces();
            Thread.sleep(5);
        }
    }

    public static void main(String[] args) throws Exception {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 150;
        Thread disturber = Threads.start("disturber", Races::disturb);
        AtomicLong sum = new AtomicLong();
        long locked = 0;
        for (int round = 0; round < rounds; round++) {
            LongSupplier work = freshWork();
            CyclicBarrier together = new CyclicBarrier(THREADS);
            Thread[] threads = new Thread[THREADS];
            for (int i = 0; i < THREADS; i++) {
                threads[i] = Threads.start("racer", () -> {
                    together.await();
                    sum.addAndGet(work.getAsLong());
                });
            }
            for (Thread thread : threads) thread.join();
            locked += Long.parseLong(work.toString());
        }
        isOver = true;
        disturber.join();
        show("sum", sum.get());
        show("locked", locked);
    }
}
