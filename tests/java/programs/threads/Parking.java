// park and unpark: one permit, deadlines, and no lost wake-up.
// @stress
package threads;

import static support.Report.show;

import java.util.concurrent.locks.LockSupport;
import support.Threads;

public class Parking {
    static volatile int turn;

    static void alternate(int parity, Thread other) {
        for (int round = 0; round < 1000; round++) {
            while (turn % 2 != parity) LockSupport.park("turn");
            turn++;
            LockSupport.unpark(other);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        LockSupport.unpark(main);
        LockSupport.unpark(main);
        Thread.sleep(1);
        LockSupport.park();
        long start = System.nanoTime();
        LockSupport.parkNanos(30_000_000);
        show("permits do not add up", System.nanoTime() - start >= 29_000_000);

        long deadline = System.currentTimeMillis() + 30;
        LockSupport.parkUntil(deadline);
        show("deadline reached", System.currentTimeMillis() >= deadline);
        LockSupport.parkUntil(1);

        Thread partner = Threads.start("partner", () -> alternate(1, main));
        Threads.awaitState(partner, Thread.State.WAITING);
        show("blocker", LockSupport.getBlocker(partner));
        alternate(0, partner);
        partner.join();
        LockSupport.unpark(partner);
        LockSupport.unpark(new Thread());
        show("turns", turn);
    }
}
