// Methods grow hot on one path, then take another: unresolved classes, initialisers, and each implicit exception.
// @stress
package hot;

import static support.Report.show;

public class LateSurprises {
    static int epoch = 1;

    static class Late {
        static { epoch = 1000; }

        static long shared = 5;
        volatile int own = 6;
    }

    static class Broken { static int value = 1 / (epoch - epoch); }

    static long rarely(int path) {
        long before = epoch;
        if (path == 1) before += Late.shared + new Late().own + new Late[2].length + "literal".length();
        if (path == 2) before += Broken.value;
        return before + epoch;
    }

    static int checked(Object[] array, int index, Object value, int divisor, int length) {
        array[index] = value;
        int result = ((Comparable<?>) value).hashCode();
        result /= divisor;
        return result + (length == 0 ? 0 : new int[length].length);
    }

    static void fail(Object[] array, int index, Object value, int divisor, int length) {
        try {
            show("result", checked(array, index, value, divisor, length));
        } catch (RuntimeException e) {
            show("threw", e, e.getStackTrace()[0], array == null ? null : array[0] == value);
        }
    }

    public static void main(String[] args) {
        long sum = 0;
        Object[] array = new String[1];
        for (int i = 0; i < 60_000; i++) sum += rarely(0) + checked(array, 0, "a", i + 1, 0);
        show("warm", sum);
        show("late class", rarely(1), rarely(1));
        for (int i = 0; i < 2; i++) {
            try {
                rarely(2);
            } catch (LinkageError e) {
                show("broken class", e.getClass(), e.getStackTrace()[0]);
            }
        }
        fail(null, 0, "b", 1, 0);
        fail(array, 1, "c", 1, 0);
        fail(array, 0, 4, 1, 0);
        fail(new Object[1], 0, new int[0], 1, 0);
        fail(array, 0, null, 1, 0);
        fail(array, 0, "d", 0, 0);
        fail(array, 0, "e", 1, -1);
        fail(new Object[1], 0, Integer.MIN_VALUE, -1, 0);
    }
}
