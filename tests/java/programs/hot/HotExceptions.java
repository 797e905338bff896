// Exceptions as control flow, through frames that are interpreted, compiled and synchronized in turn.
package hot;

import static support.Report.show;

public class HotExceptions {
    static class Signal extends Exception {
        final int code;

        Signal(int code) {
            super(null, null, false, false);
            this.code = code;
        }
    }

    static int cleanups;

    static int source(int i, int[] array) throws Signal {
        return switch (i % 5) {
            case 0 -> throw new Signal(i);
            case 1 -> array[i];
            case 2 -> 1 / (i % 5 - 2);
            default -> i;
        };
    }

    static synchronized int relay(int depth, int i, int[] array) throws Signal {
        try {
            return depth == 0 ? source(i, array) : relay(depth - 1, i, array) + 1;
        } catch (ArithmeticException e) {
            if (depth < 2) throw e;
            return -1;
        } finally {
            cleanups++;
        }
    }

    public static void main(String[] args) {
        long[] counts = new long[4];
        for (int i = 0; i < 40_000; i++) {
            try {
                counts[0] += relay(i % 4, i, i % 3 == 0 ? null : new int[1]);
            } catch (Signal signal) {
                counts[1] += signal.code;
            } catch (NullPointerException | ArithmeticException e) {
                counts[2]++;
            } catch (RuntimeException e) {
                counts[3]++;
            }
        }
        show("counts", counts, cleanups, Thread.holdsLock(HotExceptions.class));
    }
}
