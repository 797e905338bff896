// Litmus tests: each counts outcomes that the Java memory model forbids. Every actor is soon hot, and -Xbatch waits for
// its code. A `litmus` needs two processors and luck to catch a reordering; a `handshake` catches it every time.
// @options -Xbatch
package threads;

import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Predicate;
import support.Threads;

public class MemoryModel {
    static final int BATCHES = 40;
    static final int BATCH = 1000;
    /** Enough calls for the optimiser to take a method. */
    static final int HOT = 10_000;

    static class Cell {
        volatile int x;
        volatile int y;
        int data;
        int flag;
        int reply;
        Frozen frozen;
        /** The cell itself, which no compiler knows. */
        Cell alias = this;
        /** How many turns a waiting loop may take. */
        long patience;
        int firstSaw;
        int secondSaw;
        int thirdSaw;
        int fourthSaw;
    }

    static class Frozen {
        final int value;
        final int[] elements;

        Frozen(int given) {
            value = given;
            elements = new int[] {given};
        }
    }

    interface Actor { void act(Cell cell); }

    static final VarHandle FLAG = handleOf("flag");
    static final VarHandle REPLY = handleOf("reply");

    static volatile long wide;
    static volatile boolean stop;

    static VarHandle handleOf(String field) {
        try {
            return MethodHandles.lookup().findVarHandle(Cell.class, field, int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /** The threads meet before each batch, so that they reach the same cells at about the same time. */
    static void litmus(String name, Predicate<Cell> forbidden, Actor... actors) throws InterruptedException {
        Cell[] cells = new Cell[BATCHES * BATCH];
        Arrays.setAll(cells, i -> new Cell());
        AtomicIntegerArray arrived = new AtomicIntegerArray(BATCHES);
        Threads.inParallel(actors.length, thread -> {
            for (int batch = 0; batch < BATCHES; batch++) {
                arrived.incrementAndGet(batch);
                for (int spins = 0; arrived.get(batch) < actors.length && spins < 5000; spins++) Thread.onSpinWait();
                for (int i = 0; i < BATCH; i++) actors[thread].act(cells[batch * BATCH + i]);
            }
        });
        show(name, Arrays.stream(cells).filter(forbidden).count());
    }

    /**
     * The waiter spins, in compiled code, while the signaller acts. One whose load was moved out of its loop spins for
     * ever, and one that reuses an earlier load, or drops a store, leaves a forbidden outcome.
     */
    static void handshake(String name, Predicate<Cell> forbidden, Actor waiter, Actor signaller) throws Exception {
        for (int call = 0; call < HOT; call++) {
            Cell rehearsal = new Cell();
            rehearsal.patience = 2;
            if (call % 2 == 0) signaller.act(rehearsal);
            waiter.act(rehearsal);
        }
        Cell cell = new Cell();
        cell.patience = Long.MAX_VALUE;
        Thread waiting = Threads.start("waiter", () -> {
            cell.y = 1;
            waiter.act(cell);
        });
        do Thread.sleep(3); while (cell.y == 0);
        signaller.act(cell);
        waiting.join(30_000);
        if (waiting.isAlive()) {
            show(name, "never ends");
            System.exit(1);
        }
        show(name, forbidden.test(cell) ? 1 : 0);
    }

    static void storeBuffering() throws InterruptedException {
        Predicate<Cell> bothMissed = cell -> cell.firstSaw == 0 && cell.secondSaw == 0;
        litmus("store buffering", bothMissed, cell -> {
            cell.x = 1;
            cell.firstSaw = cell.y;
        }, cell -> {
            cell.y = 1;
            cell.secondSaw = cell.x;
        });
        litmus("store buffering, full fences", bothMissed, cell -> {
            cell.flag = 1;
            VarHandle.fullFence();
            cell.firstSaw = cell.reply;
        }, cell -> {
            cell.reply = 1;
            VarHandle.fullFence();
            cell.secondSaw = cell.flag;
        });
        litmus("store buffering, volatile mode", bothMissed, cell -> {
            FLAG.setVolatile(cell, 1);
            cell.firstSaw = (int) REPLY.getVolatile(cell);
        }, cell -> {
            REPLY.setVolatile(cell, 1);
            cell.secondSaw = (int) FLAG.getVolatile(cell);
        });
        litmus("store buffering, empty monitors", bothMissed, cell -> {
            cell.flag = 1;
            synchronized (cell) {}
            cell.firstSaw = cell.reply;
        }, cell -> {
            cell.reply = 1;
            synchronized (cell) {}
            cell.secondSaw = cell.flag;
        });
    }

    static void orders() throws InterruptedException {
        litmus("message passing", cell -> cell.firstSaw == 1 && cell.secondSaw == 0, cell -> {
            cell.data = 1;
            cell.x = 1;
        }, cell -> {
            int early = cell.data;
            cell.firstSaw = cell.x;
            cell.secondSaw = cell.data | early;
        });
        litmus("load buffering", cell -> cell.firstSaw == 1 && cell.secondSaw == 1, cell -> {
            int seen = cell.data;
            cell.x = 1;
            cell.firstSaw = seen;
        }, cell -> {
            int seen = cell.x;
            cell.alias.data = seen;
            cell.secondSaw = seen;
        });
        litmus("independent reads of independent writes",
                cell -> cell.firstSaw > cell.secondSaw && cell.thirdSaw > cell.fourthSaw,
                cell -> cell.x = 1, cell -> cell.y = 1, cell -> {
                    cell.firstSaw = cell.x;
                    cell.secondSaw = cell.y;
                }, cell -> {
                    cell.thirdSaw = cell.y;
                    cell.fourthSaw = cell.x;
                });
        litmus("final fields", cell -> cell.firstSaw != 0, cell -> cell.frozen = new Frozen(1), cell -> {
            Frozen seen = cell.frozen;
            if (seen != null) cell.firstSaw = 2 - seen.value - seen.elements[0];
        });
    }

    /** Each waiter reads `data` before its loop too, which tempts a compiler to use that value again. */
    static void acquiringLoads() throws Exception {
        Predicate<Cell> stale = cell -> cell.firstSaw == 0;
        handshake("volatile flag", stale, cell -> {
            int early = cell.data;
            for (long left = cell.patience; cell.x == 0 && left > 0; left--) {}
            cell.firstSaw = cell.data | early;
        }, cell -> {
            cell.data = 1;
            cell.x = 1;
        });
        handshake("acquire and release", stale, cell -> {
            int early = cell.data;
            for (long left = cell.patience; (int) FLAG.getAcquire(cell) == 0 && left > 0; left--) {}
            cell.firstSaw = cell.data | early;
        }, cell -> {
            cell.data = 1;
            FLAG.setRelease(cell, 1);
        });
        handshake("acquire and release fences", stale, cell -> {
            int early = cell.data;
            for (long left = cell.patience; cell.flag == 0 && left > 0; left--) VarHandle.acquireFence();
            VarHandle.acquireFence();
            cell.firstSaw = cell.data | early;
        }, cell -> {
            cell.data = 1;
            VarHandle.releaseFence();
            cell.flag = 1;
        });
        handshake("monitors", stale, cell -> {
            int early = cell.data;
            for (long left = cell.patience; left > 0; left--) {
                synchronized (cell) {
                    if (cell.flag != 0) break;
                }
            }
            cell.firstSaw = cell.data | early;
        }, cell -> {
            cell.data = 1;
            synchronized (cell) {
                cell.flag = 1;
            }
        });
        handshake("coherence", stale, cell -> {
            int early = (int) FLAG.getOpaque(cell);
            for (long left = cell.patience; (int) FLAG.getOpaque(cell.alias) == 0 && left > 0; left--) {}
            cell.firstSaw = (int) FLAG.getOpaque(cell) | early;
        }, cell -> FLAG.setOpaque(cell, 1));
    }

    /** The first store to `data` is overwritten unread, as far as its own thread can tell. */
    static void releasingStores() throws Exception {
        handshake("store before a release", cell -> cell.firstSaw > cell.secondSaw, cell -> {
            cell.data = 1;
            FLAG.setRelease(cell, 1);
            for (long left = cell.patience; (int) REPLY.getOpaque(cell) == 0 && left > 0; left--) {}
            cell.data = 2;
        }, cell -> {
            cell.firstSaw = (int) FLAG.getAcquire(cell);
            cell.secondSaw = cell.data;
            REPLY.setRelease(cell, 1);
        });
    }

    /** Its initialiser has `read` compiled, and then lets another thread call that before the value is set. */
    static class Late {
        static int value;

        static {
            Cell cell = LateReader.CELL;
            for (int call = 0; call < HOT; call++) LateReader.read(cell);
            cell.x = 1;
            for (long end = System.nanoTime() + 20_000_000; System.nanoTime() < end;) Thread.yield();
            cell.data = 1;
            value = 1;
        }
    }

    static class LateReader {
        static final Cell CELL = new Cell();

        static int read(Cell cell) {
            int early = cell.data;
            return Late.value + (cell.data | early);
        }
    }

    static void classInitialisation() throws InterruptedException {
        Cell cell = LateReader.CELL;
        int[] seen = new int[2];
        Threads.inParallel(2, thread -> {
            while (thread == 1 && cell.x == 0) Thread.yield();
            seen[thread] = LateReader.read(cell);
        });
        show("what an initialiser wrote", seen);
    }

    static void tearing() throws InterruptedException {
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

    public static void main(String[] args) throws Exception {
        storeBuffering();
        orders();
        acquiringLoads();
        releasingStores();
        classInitialisation();
        tearing();
    }
}
