// Litmus tests: each counts outcomes that the Java memory model forbids. Every actor is soon hot, and -Xbatch waits for
// its code. `storeBuffering` catches the one reordering that x86 makes, if two processors ever run its threads together.
// A `handshake` catches a compiler's every time.
// @options -Xbatch
package threads;

import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import support.Threads;

public class MemoryModel {
    static final int TURNS = 20_000;
    /** Enough calls for the optimiser to take a method. */
    static final int HOT = 10_000;

    static class Cell {
        volatile int x;
        volatile int y;
        int data;
        int flag;
        int reply;
        /** The cell itself, which no compiler knows. */
        Cell alias = this;
        /** How many turns a waiting loop may take. */
        long patience;
        int firstSaw;
        int secondSaw;
    }

    interface Actor { void act(Cell cell); }

    /** Stores the turn in one cell, and gives what it then finds in the other. */
    interface Exchange { int storeThenLoad(Cell own, Cell other, int turn); }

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

    /** Two threads count their turns, and note how far the other has come. No two turns may both miss each other. */
    static void storeBuffering(String name, Exchange exchange) throws InterruptedException {
        int[][] seen = new int[2][TURNS + 1];
        int forbidden = 0;
        int overlaps = 0;
        // The first rounds run in the lower tiers. A busy machine may need many before the threads overlap.
        for (int round = 0; round < 4 || (round < 60 && overlaps < 2000); round++) {
            race(exchange, seen);
            for (int turn = 1; turn <= TURNS; turn++) {
                int missed = seen[0][turn] + 1;
                if (missed <= TURNS && seen[1][missed] < turn) forbidden++;
                if (round > 0 && seen[0][turn] != seen[0][turn - 1]) overlaps++;
            }
        }
        show(name, forbidden);
    }

    static void race(Exchange exchange, int[][] seen) throws InterruptedException {
        // Those between keep the two that are used in different cache lines.
        Cell[] cells = {new Cell(), new Cell(), new Cell(), new Cell(), new Cell()};
        AtomicInteger arrived = new AtomicInteger();
        Threads.inParallel(2, thread -> {
            Cell own = cells[4 * thread];
            Cell other = cells[4 - 4 * thread];
            arrived.incrementAndGet();
            for (long end = System.nanoTime() + 5_000_000; arrived.get() < 2 && System.nanoTime() < end;) {}
            for (int turn = 1; turn <= TURNS; turn++) seen[thread][turn] = exchange.storeThenLoad(own, other, turn);
        });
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

    static void storesBeforeLoads() throws InterruptedException {
        storeBuffering("volatile fields", (own, other, turn) -> {
            own.x = turn;
            return other.x;
        });
        storeBuffering("full fences", (own, other, turn) -> {
            own.flag = turn;
            VarHandle.fullFence();
            return other.flag;
        });
        storeBuffering("volatile mode", (own, other, turn) -> {
            FLAG.setVolatile(own, turn);
            return (int) FLAG.getVolatile(other);
        });
        Object lock = new Object();
        storeBuffering("empty monitors", (own, other, turn) -> {
            own.flag = turn;
            synchronized (lock) {}
            return other.flag;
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
        storesBeforeLoads();
        acquiringLoads();
        releasingStores();
        classInitialisation();
        tearing();
    }
}
