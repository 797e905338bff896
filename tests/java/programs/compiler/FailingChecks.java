// Checks that fail so often that optimised code jumps to their handlers, making no exception if none is read.
// @options -Xbatch
package compiler;

import static support.Report.show;

import java.util.function.IntUnaryOperator;

public class FailingChecks {
    static final Object LOCK = new Object();
    static final Object[] MIXED = {"one", 2, null, "four", new StringBuilder("five")};
    static final int[][] ROWS = {{1, 2, 3}, null, {}, {0, 7}};
    static int finished;

    static int element(int[] row, int index) { return row[index]; }

    static int eachKind(int n) {
        int progress = 0;
        try {
            int[] row = ROWS[n & 3];
            progress = 1;
            int found = row[n % 3];
            progress = n / found;
            return ((CharSequence) MIXED[n % 5]).length() + ((String) MIXED[n % 7 % 5]).length();
        } catch (NullPointerException e) {
            return progress + 100;
        } catch (IndexOutOfBoundsException e) {
            return progress + 200;
        } catch (ArithmeticException | ClassCastException e) {
            return progress + 300;
        }
    }

    static int inLoop(int n) {
        int sum = 0;
        for (int i = -1; i < 4; i++) {
            try {
                sum += element(ROWS[n & 3], i);
            } catch (RuntimeException e) {
                sum = sum * 3 + i;
            }
        }
        return sum;
    }

    static int catchesOnlyNull(int n) {
        try {
            return element(ROWS[n & 3], n % 3);
        } catch (NullPointerException e) {
            return -1;
        }
    }

    static int twoLevels(int n) {
        try {
            return catchesOnlyNull(n) + 1;
        } catch (ArrayIndexOutOfBoundsException e) {
            return n;
        }
    }

    static int throughFinally(int n) {
        try {
            try {
                synchronized (LOCK) {
                    return element(ROWS[n & 3], 0);
                }
            } finally {
                finished++;
            }
        } catch (RuntimeException e) {
            return Thread.holdsLock(LOCK) ? -1 : -2;
        }
    }

    static int readSometimes(int n) {
        try {
            return ROWS[3][n % 3];
        } catch (ArrayIndexOutOfBoundsException e) {
            return n < 19_000 ? 1 : e.getMessage().length() + e.getStackTrace()[0].getLineNumber();
        }
    }

    static int removedObject(int n) {
        int[] pair = {n, 0};
        try {
            pair[1] = 5;
            pair[0] = element(ROWS[n & 3], 1);
            pair[1] = 6;
        } catch (RuntimeException e) {
            pair[0]++;
        }
        return pair[0] * pair[1];
    }

    static void run(String label, IntUnaryOperator tested) {
        long sum = 0;
        for (int n = 0; n < 20_000; n++) sum = sum * 31 + tested.applyAsInt(n);
        show(label, sum, finished);
    }

    public static void main(String[] args) {
        run("each kind", FailingChecks::eachKind);
        run("in a loop", FailingChecks::inLoop);
        run("two levels", FailingChecks::twoLevels);
        run("through finally", FailingChecks::throughFinally);
        run("read sometimes", FailingChecks::readSometimes);
        run("removed object", FailingChecks::removedObject);
    }
}
