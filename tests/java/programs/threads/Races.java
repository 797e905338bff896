// The VM's own work, raced against itself: a wrong count, a crash or a hang shows a fault.
package threads;

import static support.Report.show;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import support.BytesLoader;
import support.Threads;

public class Races {
    static final int THREADS = 4;
    static final List<WeakReference<ClassLoader>> LOADERS = new ArrayList<>();
    static volatile boolean isOver;

    public static class Shape {
        public int expected;

        public int corners() { return 0; }
    }

    public static class Square extends Shape {
        static final int CORNERS = Integer.parseInt("4");

        { expected = CORNERS; }

        @Override public int corners() { return CORNERS; }
    }

    public static class Tally {
        static final Object LOCK = new Object();
        static long locked;
    }

    /** Each copy is initialised, resolved, fused and compiled while several threads run it, and then unloaded. */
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
                    if (i == 2048) pause(Tally.LOCK);
                }
            }
            LongSupplier linked = () -> "racer".length();
            return sum + linked.getAsLong() + (Long.toString(sum).intern() == Long.toString(sum).intern() ? 1 : 0);
        }

        /** Waiting inflates the lock, and a collection deflates it again between waits. */
        static void pause(Object lock) {
            try {
                lock.notifyAll();
                lock.wait(1);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }

        @Override public String toString() { return Long.toString(Tally.locked); }
    }

    /** Counts wrong answers for as long as it has a shape, which is long enough to be optimised for the first kind. */
    public static class Watch implements LongSupplier, Consumer<Object> {
        volatile Shape shape = new Shape();

        @Override public long getAsLong() {
            long wrong = 0;
            for (Shape seen = shape; seen != null; seen = shape) {
                if (seen.corners() != seen.expected) wrong++;
            }
            return wrong;
        }

        @Override public void accept(Object next) { shape = (Shape) next; }
    }

    static ClassLoader freshLoader() {
        ClassLoader loader =
                new BytesLoader().withCopiesOf(Work.class, Watch.class, Shape.class, Square.class, Tally.class);
        LOADERS.add(new WeakReference<>(loader));
        return loader;
    }

    @SuppressWarnings("unchecked")
    static <T> T make(ClassLoader loader, Class<?> original) throws Exception {
        return (T) loader.loadClass(original.getName()).getConstructor().newInstance();
    }

    static Thread[] startRacers(LongSupplier work, AtomicLong sum) {
        CyclicBarrier together = new CyclicBarrier(THREADS);
        Thread[] threads = new Thread[THREADS];
        for (int i = 0; i < THREADS; i++) {
            threads[i] = Threads.start("racer", () -> {
                together.await();
                sum.addAndGet(work.getAsLong());
            });
        }
        return threads;
    }

    /** Returns how often the lock was taken. */
    static long raceFirstRuns(AtomicLong sum) throws Exception {
        LongSupplier work = make(freshLoader(), Work.class);
        for (Thread thread : startRacers(work, sum)) thread.join();
        return Long.parseLong(work.toString());
    }

    /** A subclass is loaded while threads run code that assumes there is none. */
    @SuppressWarnings("unchecked")
    static void raceInvalidation(AtomicLong wrong) throws Exception {
        ClassLoader loader = freshLoader();
        LongSupplier watch = make(loader, Watch.class);
        Thread[] threads = startRacers(watch, wrong);
        Thread.sleep(20);
        ((Consumer<Object>) watch).accept(make(loader, Square.class));
        Thread.sleep(2);
        ((Consumer<Object>) watch).accept(null);
        for (Thread thread : threads) thread.join();
    }

    /** All that one thread can do to another, while that one starts and ends. */
    static void raceExit() throws InterruptedException {
        Thread brief = Threads.start("brief", () -> {});
        while (brief.isAlive()) {
            brief.interrupt();
            LockSupport.unpark(brief);
            brief.getStackTrace();
            Thread.yield();
        }
        brief.join();
    }

    static void disturb() throws InterruptedException {
        ThreadMXBean bean = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (int turn = 0; !isOver; turn++) {
            if (turn % 4 == 0) System.gc();
            Thread.getAllStackTraces();
            long[] ids = bean.getAllThreadIds();
            bean.getThreadAllocatedBytes(ids);
            bean.getThreadCpuTime(ids);
            Thread.sleep(5);
        }
    }

    public static void main(String[] args) throws Exception {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 150;
        Thread disturber = Threads.start("disturber", Races::disturb);
        AtomicLong sum = new AtomicLong();
        AtomicLong wrong = new AtomicLong();
        long locked = 0;
        for (int round = 0; round < rounds; round++) {
            locked += raceFirstRuns(sum);
            if (round % 10 == 0) raceInvalidation(wrong);
            raceExit();
        }
        isOver = true;
        disturber.join();
        show("sum", sum.get());
        show("locked", locked);
        show("wrong calls", wrong.get());
        show("unloaded", Threads.collectUntil(() -> LOADERS.stream().allMatch(loader -> loader.get() == null)));
    }
}
