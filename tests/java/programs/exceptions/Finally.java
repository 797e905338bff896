// Handler selection, finally on every way out, suppressed exceptions, and the values of locals in a handler.
// @stress
package exceptions;

import static support.Report.show;

public class Finally {
    static final StringBuilder path = new StringBuilder();

    static class Resource implements AutoCloseable {
        @Override public void close() { throw new IllegalStateException("close"); }
    }

    static int leave(int how) {
        int result = 1;
        for (int round = 0; round < 2; round++) {
            try {
                try {
                    if (how == 0) return result;
                    if (how == 1) break;
                    if (how == 2) continue;
                    if (how == 3) throw new IllegalArgumentException();
                    if (how == 4) throw new UnsupportedOperationException();
                    if (how == 5) throw new AssertionError();
                } catch (IllegalArgumentException e) {
                    path.append("inner ");
                    throw new IllegalStateException(e);
                } finally {
                    result *= 10;
                    path.append("finally ");
                }
            } catch (IllegalStateException | UnsupportedOperationException e) {
                path.append(e.getClass().getSimpleName()).append(' ');
            } catch (Throwable t) {
                return -result;
            }
        }
        return result;
    }

    @SuppressWarnings("finally")
    static String overriding() {
        try {
            throw new Error("lost");
        } finally {
            return "finally wins";
        }
    }

    static void unwind(int depth) {
        try {
            if (depth == 0) throw new RuntimeException("deep");
            unwind(depth - 1);
        } finally {
            path.append(depth);
        }
    }

    /** An instruction that throws must not have written its destination. */
    static void localsInHandler(int[] array, int divisor, Object text) {
        int step = 0;
        long value = 7;
        String cast = "unchanged";
        try {
            step = 1;
            step = array[1];
            value = value / divisor;
            cast = (String) text;
            step += 100;
        } catch (RuntimeException e) {
            show("  caught", e.getClass());
        }
        show("locals", step, value, cast);
    }

    public static void main(String[] args) {
        for (int how = 0; how <= 6; how++) {
            show("leave " + how, leave(how), path);
            path.setLength(0);
        }
        show("overriding", overriding());
        try {
            unwind(9);
        } catch (RuntimeException e) {
            show("unwound", e, path);
        }
        try (Resource first = new Resource(); Resource second = new Resource()) {
            throw new Exception("body");
        } catch (Exception e) {
            show("suppressed", e, e.getSuppressed());
        }
        localsInHandler(null, 1, "s");
        localsInHandler(new int[1], 1, "s");
        localsInHandler(new int[] {0, 5}, 0, "s");
        localsInHandler(new int[] {0, 5}, 2, 3);
        localsInHandler(new int[] {0, 5}, 2, "s");
    }
}
