// Litmus tests: each counts outcomes that the Java memory model forbids.
package threads;

import static support.Report.show;

import java.util.concurrent.atomic.AtomicIntegerArray;
import support.Threads;

public class MemoryModel {
    static final int BATCHES = 100;
    static final int BATCH = 1000;

    static class Cell {
        volatile int x;
        volatile int y;
        int data;
        int firstSaw;
        int secondSaw;
    }

    interface Actor { void act(Cell cell); }

    static volatile long wide;
    static volatile boolean stop;

    /** The threads meet before each batch, so that they reach the same cells at about the same time. */
    static void litmus(String name, Actor first, Actor second, java.util.function.Predicate<Cell> forbidden)
            throws InterruptedException {
        Cell[] cells = new Cell[BATCHES * BATCH];
        java.util.Arrays.setAll(cells, i -> new Cell());
        AtomicIntegerArray arrived = new AtomicIntegerArray(BATCHES);
        Threads.inParallel(2, thread -> {
            Actor actor = thread == 0 ? first : second;
            for (int batch = 0; batch < BATCHES; batch++) {
                arrived.incrementAndGet(batch);
                for (int spins = 0; arrived.get(batch) < 2 && spins < 20_000; spins++) Thread.onSpinWait();
                for (int i = 0; i < BATCH; i++) actor.act(cells[batch * BATCH + i]);
            }
        });
        show(name, java.util.Arrays.stream(cells).filter(forbidden).count());
    }

    public static void main(String[] args) throws Exception {
        litmus("store buffering", cell -> {
            cell.x = 1;
            cell.firstSaw = cell.y;
        }, cell -> {
            cell.y = 1;
            cell.secondSaw = cell.x;
        }, cell -> cell.firstSaw == 0 && cell.secondSaw == 0);

        litmus("message passing", cell -> {
            cell.data = 1;
            cell.x = 1;
        }, cell -> {
            int early = cell.data;
            cell.firstSaw = cell.x;
            cell.secondSaw = cell.data | early;
        }, cell -> cell.firstSaw == 1 && cell.secondSaw == 0);

        int[] torn = {0};
        Thread reader = Threads.start("reader", () -> {
            while (!stop) {
                long seen = wide;
                if (seen != 0 && seen != -1) torn[0]++;
            }
        });
        for (int i = 0; i < 300_000; i++) wide = -(i & 1);
        stop = true;
        reader.join();
        show("torn volatile longs", torn[0]);

        byte[] neighbours = new byte[4];
        Threads.inParallel(4, thread -> {
            for (int i = 0; i < 100_003; i++) neighbours[thread]++;
        });
        show("no word tearing", neighbours);
    }
}
