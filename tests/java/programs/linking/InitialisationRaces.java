// One thread initialises a class while the others wait, even at sites that the first has already run many times.
package linking;

import static support.Report.show;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import support.Threads;

public class InitialisationRaces {
    static final AtomicInteger runs = new AtomicInteger();
    static final CountDownLatch warmedUp = new CountDownLatch(1);

    static class Slow {
        static int value;

        static {
            runs.incrementAndGet();
            for (int i = 0; i < 60_000; i++) use(i % 3);
            warmedUp.countDown();
            pause();
            value = 42;
        }

        final int seen = value;

        static int get() { return value; }
    }

    static class Failing {
        static {
            pause();
            if (runs.incrementAndGet() > 0) throw new IllegalStateException();
        }
    }

    static int use(int how) {
        return how == 0 ? Slow.value : how == 1 ? Slow.get() : new Slow().seen;
    }

    static void pause() {
        try {
            Thread.sleep(100);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread first = Threads.start("first", () -> use(0));
        warmedUp.await();
        AtomicIntegerArray seen = new AtomicIntegerArray(6);
        Threads.inParallel(6, number -> seen.set(number, use(number % 3)));
        first.join();
        show("seen", seen, "runs", runs);

        AtomicInteger original = new AtomicInteger();
        AtomicInteger later = new AtomicInteger();
        Threads.inParallel(4, number -> {
            try {
                new Failing();
            } catch (ExceptionInInitializerError e) {
                original.incrementAndGet();
            } catch (NoClassDefFoundError e) {
                later.incrementAndGet();
            }
        });
        show("failures", original, later, "runs", runs);
    }
}
