// Loops that neither call nor allocate still stop for collections and stack traces, and find their objects moved.
// @stress
package hot;

import static support.Report.show;

import java.util.concurrent.CountDownLatch;
import support.Threads;

public class Safepoints {
    static volatile boolean stop;
    static final CountDownLatch running = new CountDownLatch(2);

    static boolean overArray() {
        long[] cells = new long[8];
        long turns = 0;
        running.countDown();
        do {
            cells[(int) turns++ & 7]++;
        } while (!stop);
        return java.util.Arrays.stream(cells).sum() == turns;
    }

    static boolean overRing() {
        Object[] first = new Object[1];
        Object[] second = {first};
        first[0] = second;
        Object[] at = first;
        running.countDown();
        while (!stop) at = (Object[]) at[0];
        return at == first || at == second;
    }

    public static void main(String[] args) throws Exception {
        boolean[] intact = new boolean[2];
        Thread array = Threads.start("array", () -> intact[0] = overArray());
        Thread ring = Threads.start("ring", () -> intact[1] = overRing());
        running.await();
        int traced = 0;
        for (int i = 0; i < 10; i++) {
            Thread.sleep(5);
            System.gc();
            for (var frame : ring.getStackTrace()) traced += frame.getMethodName().equals("overRing") ? 1 : 0;
        }
        stop = true;
        array.join();
        ring.join();
        show("intact", intact, "traced", traced);
    }
}
