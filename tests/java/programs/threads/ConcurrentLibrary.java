// java.util.concurrent under contention.
package threads;

import static support.Report.attempt;
import static support.Report.show;

import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.LongStream;
import support.Threads;

public class ConcurrentLibrary {
    static class Fibonacci extends RecursiveTask<Integer> {
        final int n;

        Fibonacci(int n) { this.n = n; }

        @Override protected Integer compute() {
            if (n < 2) return n;
            ForkJoinTask<Integer> other = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + other.join();
        }
    }

    static long guarded;

    public static void main(String[] args) throws Exception {
        AtomicLong atomic = new AtomicLong();
        AtomicReference<Integer> boxed = new AtomicReference<>(0);
        LongAdder adder = new LongAdder();
        ConcurrentMap<Integer, Integer> hashed = new ConcurrentHashMap<>();
        ConcurrentMap<Integer, Integer> sorted = new ConcurrentSkipListMap<>();
        ConcurrentLinkedQueue<Integer> queue = new ConcurrentLinkedQueue<>();
        Lock lock = new ReentrantReadWriteLock().writeLock();
        Phaser phaser = new Phaser(4);
        Threads.inParallel(4, thread -> {
            for (int i = 0; i < 5000; i++) {
                if (i % 500 == 0) phaser.arriveAndAwaitAdvance();
                atomic.addAndGet(i);
                boxed.updateAndGet(value -> value + 1);
                adder.add(thread);
                hashed.merge(i % 700, 1, Integer::sum);
                sorted.merge(i % 5, thread, Integer::sum);
                queue.add(i);
                lock.lock();
                guarded += queue.poll();
                lock.unlock();
            }
        });
        show("shared", atomic, boxed, adder, hashed.hashCode(), sorted, queue.size(), guarded, phaser.getPhase());

        show("fork and join", new ForkJoinPool(3).invoke(new Fibonacci(18)));
        show("parallel stream", LongStream.range(0, 50_000).parallel().filter(n -> n % 3 == 0).map(n -> n * n).sum());
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
        show("scheduled", pool.schedule(() -> "later", 10, TimeUnit.MILLISECONDS).get());
        show("composed", CompletableFuture.supplyAsync(() -> 6, pool)
            .thenCombineAsync(CompletableFuture.supplyAsync(() -> 7), (a, b) -> a * b, pool).join());
        attempt("failed", () -> pool.submit(() -> List.of().iterator().next()).get());
        attempt("timed out", () -> new CompletableFuture<>().get(5, TimeUnit.MILLISECONDS));
        pool.shutdown();
        show("terminated", pool.awaitTermination(1, TimeUnit.MINUTES));
    }
}
