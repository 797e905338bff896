// Leaving optimised code may need objects that a full heap cannot give. The error must leave no monitor locked.
// @options -Xbatch -Xmx16m
package compiler;

import static support.Report.show;

public class FullHeap {
    static final Object LOCK = new Object();
    static Object[] ballast;
    static Object escaped;

    static void fillHeap() {
        for (int size = 1 << 16; size > 0; size /= 2) {
            try {
                while (true) {
                    Object[] more = new Object[size];
                    more[0] = ballast;
                    ballast = more;
                }
            } catch (OutOfMemoryError full) {
                // Smaller pieces may still fit.
            }
        }
    }

    /** The loop keeps it from being inlined into a lower tier's code. */
    static long work(int turns, int escaping) {
        long sum = 0;
        for (int i = 0; i < turns; i++) {
            synchronized (LOCK) {
                long[] pair = {i, turns, 0, 0, 0, 0, 0, 0};
                if ((i ^ 1) >= escaping) escaped = pair;
                sum += pair[0] + pair[1];
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 9_000; i++) sum += work(2, 9);
        show("sum", sum, Thread.holdsLock(LOCK));
        boolean failed = false;
        fillHeap();
        try {
            work(1_000, 3);
        } catch (OutOfMemoryError expected) {
            failed = true;
        }
        ballast = null;
        show("afterwards", Thread.holdsLock(LOCK), failed, work(2, 1));
    }
}
