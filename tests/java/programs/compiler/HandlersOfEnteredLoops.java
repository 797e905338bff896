// Code that is entered at an inner loop has a copy of the method for each loop around it, and each copy has its own ways
// to the handlers. Other threads meanwhile show the profile new calls that throw.
// @options -Xbatch
package compiler;

import static support.Report.show;

import java.util.function.IntUnaryOperator;
import support.Threads;

public class HandlersOfEnteredLoops {
    static class Signal extends RuntimeException {
        final int value;

        Signal(int value) {
            super(null, null, false, false);
            this.value = value;
        }
    }

    static int raise(int value) { throw new Signal(value); }

    /** So many that a call of one is not inlined. */
    static final IntUnaryOperator[] ACTIONS = {n -> n + 1, n -> n * 3, n -> n ^ 5, n -> -n, n -> raise(n)};

    static int act(int n, boolean mayThrow) { return ACTIONS[n % (mayThrow ? 5 : 4)].applyAsInt(n); }

    /** Called once by each thread. One call after another begins to throw. */
    static long nest(int seed) {
        long sum = seed;
        for (int outer = 0; outer < 12; outer++) {
            try {
                for (int middle = 0; middle < 300; middle++) {
                    try {
                        sum += act(middle + seed, outer > 5);
                        for (int inner = 0; inner < (middle == 0 ? 9000 : 3); inner++) {
                            try {
                                sum += act(inner, outer > 2);
                            } catch (Signal e) {
                                sum = sum * 31 + e.value;
                            }
                        }
                        sum += act(middle, outer > 7);
                    } catch (Signal e) {
                        sum ^= e.value;
                    }
                }
                sum += act(outer, true);
            } catch (Signal e) {
                sum -= e.value;
            }
        }
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        long[] sums = new long[3];
        Threads.inParallel(sums.length, thread -> sums[thread] = nest(thread));
        show("sums", sums);
    }
}
