// Each method runs once and loops long, so it is compiled under way with values, references and locks alive.
// @stress
package hot;

import static support.Report.show;

public class LoopEntry {
    static final int TURNS = 300_000;

    static void everyType(byte b, long j, String text, double d) {
        int[] array = {1, 2, 3};
        float f = 0;
        char c = 'a';
        Object unusedInLoop = new StringBuilder("kept");
        for (int i = 0; i < TURNS; i++) {
            b += i;
            j = j * 31 + array[i % 3]++;
            d += 0.25;
            f += c++ & 1;
            if (i % 100_000 == 99_999) System.gc();
        }
        show("every type", b, j, text, d, f, c, array, unusedInLoop);
    }

    synchronized void locked(Object outer) {
        long sum = 0;
        synchronized (outer) {
            Object inner = new Object();
            synchronized (inner) {
                for (int i = 0; i < TURNS; i++) {
                    synchronized (outer) { sum += i; }
                    if (i == TURNS - 10) System.gc();
                }
                inner.notify();
            }
            show("locked", sum, Thread.holdsLock(inner), Thread.holdsLock(outer), Thread.holdsLock(this));
        }
    }

    static void leftByAnException(Object lock) {
        int[] small = new int[TURNS / 1000];
        int i = 0;
        try {
            synchronized (lock) {
                while (true) small[i++ / 1000]++;
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            show("left", i, e.getMessage(), e.getStackTrace()[0], Thread.holdsLock(lock));
        }
    }

    static void insideAHandler() {
        try {
            throw new IllegalStateException("pending");
        } finally {
            long sum = 0;
            for (int i = 0; i < TURNS; i++) sum += i ^ sum >> 3;
            show("in finally", sum);
        }
    }

    static String withPendingOperands(int key) {
        return String.join(" ", "before", String.valueOf(1.5 * key + switch (key) {
            case 2 -> {
                long sum = 0;
                for (int i = 0; i < TURNS; i++) sum += i;
                yield sum;
            }
            default -> 0;
        }));
    }

    /** The same slot holds a reference in the first loop and a long in the second. */
    static long nestedAndReused() {
        long sum = 0;
        outer:
        for (int i = 0; i < 600; i++) {
            for (String text = "ab"; text.length() < 3; text += i) sum += text.length();
            for (long k = 0; k < 1000; k++) {
                if (k > i) continue outer;
                if (i == 590) break outer;
                sum += k;
            }
        }
        return sum;
    }

    static class Initialiser {
        static long sum;

        static {
            for (int i = 0; i < TURNS; i++) sum += i;
        }
    }

    public static void main(String[] args) {
        everyType((byte) 1, 2, "three", 4);
        new LoopEntry().locked(new Object());
        leftByAnException(new Object());
        try {
            insideAHandler();
        } catch (IllegalStateException e) {
            show("then thrown", e);
        }
        show("operands", withPendingOperands(2));
        show("nested", nestedAndReused());
        show("initialiser", Initialiser.sum);
    }
}
