package support;

import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Predicate;

/**
 * Runs litmus tests, and shows how often each had an outcome that the Java memory model forbids. Under -Xbatch the
 * actors pass through every tier that the VM has.
 */
public final class Litmus {
    /** What the actors of a test share. */
    public static class Cell {
        private static int count;

        public final int number = ++count;
        public volatile int x;
        public volatile int y;
        public int data;
        public int flag;
        public int reply;
        public Object published;
        /** The cell itself, which no compiler knows. */
        public Cell alias = this;
        /** How many iterations a waiting loop may take. */
        public long patience;
        public int firstSaw;
        public int secondSaw;
    }

    /** One turn of one thread of a race. Turns count from 1. Gives what it saw. */
    public interface Racer { int act(Cell own, Cell other, int turn); }

    /** Whether what the two threads saw, by turn, is forbidden at this turn. */
    public interface Judge { boolean forbids(int[] first, int[] second, int turn); }

    public interface Actor { void act(Cell cell); }

    public static final VarHandle DATA = handleOf("data");
    public static final VarHandle FLAG = handleOf("flag");
    public static final VarHandle REPLY = handleOf("reply");

    /** Each thread stores its turn and then loads the other's. No two turns may both miss each other. */
    public static final Judge BOTH_MISSED = (first, second, turn) -> first[turn] + 1 < second.length && second[first[turn] + 1] < turn;
    /** The second thread gives 0 unless it has seen what it must not. */
    public static final Judge READER_OBJECTS = (first, second, turn) -> second[turn] != 0;

    private static final int TURNS = 10_000;
    /** Enough calls for the optimiser to take a method. */
    private static final int HOT = 10_000;
    private static final int WARM_UP_ROUNDS = 2;
    private static final int ROUNDS_WITH_A_RACE = 6;
    private static final int MOST_ROUNDS = 20_000;

    /** A store and a load with nothing between them, which every processor that Java runs on may reorder. */
    private static final Racer CONTROL = (own, other, turn) -> {
        own.flag = turn;
        return other.flag;
    };

    private static VarHandle handleOf(String field) {
        try {
            return MethodHandles.lookup().findVarHandle(Cell.class, field, int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /**
     * Runs two racers against each other. A racy control runs in every round too, and the test goes on until that has
     * shown its race in enough of them: only then have the threads really run together.
     */
    public static void race(String name, Judge judge, Racer first, Racer second) throws Exception {
        int[][] control = new int[2][TURNS + 1];
        int[][] seen = new int[2][TURNS + 1];
        int forbidden = 0;
        int raced = 0;
        for (int round = 0; raced < ROUNDS_WITH_A_RACE; round++) {
            if (round == MOST_ROUNDS) throw new AssertionError(name + ": the control shows no race; it needs two processors");
            Cell[] controlCells = cellsApart();
            Cell[] cells = cellsApart();
            Threads.inParallel(2, thread -> {
                run(CONTROL, controlCells[thread], controlCells[1 - thread], control[thread]);
                run(thread == 0 ? first : second, cells[thread], cells[1 - thread], seen[thread]);
            });
            if (round >= WARM_UP_ROUNDS && count(BOTH_MISSED, control) != 0) raced++;
            forbidden += count(judge, seen);
        }
        show(name, forbidden);
    }

    public static void storeBuffering(String name, Racer both) throws Exception { race(name, BOTH_MISSED, both, both); }

    /**
     * The waiter spins, in compiled code, while the signaller acts. One whose load was moved out of its loop spins for
     * ever, and one that reuses an earlier load, or drops a store, leaves a forbidden outcome.
     */
    public static void handshake(String name, Predicate<Cell> forbidden, Actor waiter, Actor signaller) throws Exception {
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

    /** Two cells in different cache lines. */
    private static Cell[] cellsApart() {
        Cell[] all = {new Cell(), new Cell(), new Cell(), new Cell(), new Cell()};
        return new Cell[] {all[0], all[4], all[1], all[2], all[3]};
    }

    private static void run(Racer racer, Cell own, Cell other, int[] seen) {
        own.y = 1;
        for (long end = System.nanoTime() + 5_000_000; other.y == 0 && System.nanoTime() < end;) Thread.onSpinWait();
        for (int turn = 1; turn <= TURNS; turn++) {
            seen[turn] = racer.act(own, other, turn);
            // It keeps a compiler from merging turns, and does not order a store before a load.
            VarHandle.acquireFence();
        }
    }

    private static int count(Judge judge, int[][] seen) {
        int count = 0;
        for (int turn = 1; turn <= TURNS; turn++) count += judge.forbids(seen[0], seen[1], turn) ? 1 : 0;
        return count;
    }
}
