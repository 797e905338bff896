// Each mode of a VarHandle, and each fence, orders what it promises to.
// @options -Xbatch
package litmus;

import static support.Litmus.DATA;
import static support.Litmus.FLAG;
import static support.Litmus.REPLY;
import static support.Litmus.handshake;
import static support.Litmus.storeBuffering;
import static support.Unchecked.UNSAFE;

import java.lang.invoke.VarHandle;
import java.util.function.Predicate;
import support.Litmus.Cell;

public class AccessModes {
    static final Predicate<Cell> STALE = cell -> cell.firstSaw == 0;
    static final long LAST_ANSWERED = UNSAFE.allocateMemory(4);

    static void storesBeforeLoads() throws Exception {
        storeBuffering("full fences", (own, other, turn) -> {
            own.flag = turn;
            VarHandle.fullFence();
            return other.flag;
        });
        storeBuffering("volatile mode", (own, other, turn) -> {
            FLAG.setVolatile(own, turn);
            return (int) FLAG.getVolatile(other);
        });
        storeBuffering("compare and set", (own, other, turn) -> {
            FLAG.compareAndSet(own, turn - 1, turn);
            return other.flag;
        });
    }

    /** Each waiter reads `data` before its loop too, which tempts a compiler to use that value again. */
    static void acquiringLoads() throws Exception {
        handshake("acquire and release", STALE, cell -> {
            int early = cell.data;
            for (long left = cell.patience; (int) FLAG.getAcquire(cell) == 0 && left > 0; left--) {}
            cell.firstSaw = cell.data | early;
        }, cell -> {
            cell.data = 1;
            FLAG.setRelease(cell, 1);
        });
        handshake("acquire and release fences", STALE, cell -> {
            int early = cell.data;
            for (long left = cell.patience; cell.flag == 0 && left > 0; left--) VarHandle.acquireFence();
            VarHandle.acquireFence();
            cell.firstSaw = cell.data | early;
        }, cell -> {
            cell.data = 1;
            VarHandle.releaseFence();
            cell.flag = 1;
        });
        handshake("coherence", STALE, cell -> {
            int early = (int) FLAG.getOpaque(cell);
            for (long left = cell.patience; (int) FLAG.getOpaque(cell.alias) == 0 && left > 0; left--) {}
            cell.firstSaw = (int) FLAG.getOpaque(cell) | early;
        }, cell -> FLAG.setOpaque(cell, 1));
        handshake("a spin-wait hint", STALE, cell -> {
            for (long left = cell.patience; cell.flag == 0 && left > 0; left--) Thread.onSpinWait();
            cell.firstSaw = cell.flag;
        }, cell -> cell.flag = 1);
    }

    /** Only time passes between a plain load and an ordered one of the same field, which must go to memory again. */
    static void loadsAfterPlainOnes() throws Exception {
        handshake("getOpaque after a plain load", STALE, cell -> {
            int early = cell.data;
            awaitReply(cell);
            cell.firstSaw = (int) DATA.getOpaque(cell) | early;
        }, AccessModes::writeAndReply);
        handshake("getAcquire after a plain load", STALE, cell -> {
            int early = cell.data;
            awaitReply(cell);
            cell.firstSaw = (int) DATA.getAcquire(cell) | early;
        }, AccessModes::writeAndReply);
        handshake("getVolatile after a plain load", STALE, cell -> {
            int early = cell.data;
            awaitReply(cell);
            cell.firstSaw = (int) DATA.getVolatile(cell) | early;
        }, AccessModes::writeAndReply);
    }

    /** Memory outside the heap is read afresh each time, and that tells a compiler nothing about fields. */
    static void awaitReply(Cell cell) {
        for (long left = cell.patience; UNSAFE.getInt(LAST_ANSWERED) != cell.number && left > 0; left--) {}
    }

    static void writeAndReply(Cell cell) {
        DATA.setVolatile(cell, 1);
        UNSAFE.putIntVolatile(null, LAST_ANSWERED, cell.number);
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

    public static void main(String[] args) throws Exception {
        storesBeforeLoads();
        acquiringLoads();
        loadsAfterPlainOnes();
        releasingStores();
    }
}
