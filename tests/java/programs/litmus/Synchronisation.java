// Volatile fields, locks and class initialisation order what threads see.
// @options -Xbatch
package litmus;

import static support.Litmus.handshake;
import static support.Litmus.race;
import static support.Litmus.storeBuffering;
import static support.Report.show;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import support.Litmus;
import support.Litmus.Cell;
import support.Threads;

public class Synchronisation {
    static final Predicate<Cell> STALE = cell -> cell.firstSaw == 0;

    /** Each waiter reads `data` before its loop too, which tempts a compiler to use that value again. */
    static void volatiles() throws Exception {
        storeBuffering("volatile fields", (own, other, turn) -> {
            own.x = turn;
            return other.x;
        });
        handshake("volatile flag", STALE, cell -> {
            int early = cell.data;
            for (long left = cell.patience; cell.x == 0 && left > 0; left--) {}
            cell.firstSaw = cell.data | early;
        }, cell -> {
            cell.data = 1;
            cell.x = 1;
        });
    }

    static void locks() throws Exception {
        Object monitor = new Object();
        storeBuffering("empty monitors", (own, other, turn) -> {
            own.flag = turn;
            synchronized (monitor) {}
            return other.flag;
        });
        handshake("monitors", STALE, cell -> {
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
        ReentrantLock lock = new ReentrantLock();
        race("half of a locked update", Litmus.READER_OBJECTS, (own, other, turn) -> {
            lock.lock();
            own.data = turn;
            own.flag = turn;
            lock.unlock();
            return 0;
        }, (own, other, turn) -> {
            int early = other.data;
            lock.lock();
            int difference = other.flag - Math.max(early, other.data);
            lock.unlock();
            return difference;
        });
    }

    /** Its initialiser has `read` compiled, and then lets another thread call that before the value is set. */
    static class Late {
        static int value;

        static {
            Cell cell = LateReader.CELL;
            for (int call = 0; call < 10_000; call++) LateReader.read(cell);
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

    public static void main(String[] args) throws Exception {
        volatiles();
        locks();
        classInitialisation();
    }
}
