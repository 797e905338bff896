// Stack traces name classes, methods, files, lines and modules, and leave out hidden frames.
// @stress
package exceptions;

import static support.Report.show;

import java.util.List;

public class StackTraces {
    static class Custom extends RuntimeException {
        Custom(boolean writable) { super("custom", null, true, writable); }
    }

    static class Traced {
        static final Throwable IN_INITIALIZER = new Throwable("initializer");
        final Throwable inConstructor = new Throwable("constructor");
    }

    static Throwable recurse(int depth) {
        return depth == 0 ? new Throwable() : recurse(depth - 1);
    }

    static int overSeveralLines(int[] array, int divisor) {
        int first = array[0];
        int second = first
            / divisor;
        return List.of(first).get(second);
    }

    static void trace(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            e.printStackTrace(System.out);
        }
    }

    public static void main(String[] args) {
        trace(() -> overSeveralLines(new int[0], 1));
        trace(() -> overSeveralLines(new int[] {4}, 0));
        trace(() -> overSeveralLines(new int[] {4}, 2));
        trace(() -> System.arraycopy(args, 0, args, 0, 1));
        trace(() -> {
            throw new IllegalStateException("outer", recurse(2));
        });
        Traced.IN_INITIALIZER.printStackTrace(System.out);
        new Traced().inConstructor.printStackTrace(System.out);
        show("own constructors are left out", new Custom(true).getStackTrace(), new Custom(false).getStackTrace());
        show("filled in again", (Object) recurse(3).fillInStackTrace().getStackTrace());
        show("depth is capped", recurse(500).getStackTrace().length, recurse(2000).getStackTrace().length);
        StackTraceElement[] own = Thread.currentThread().getStackTrace();
        show("own thread", own, own[0].getModuleName(), own[1].getClassLoaderName(), own[1].isNativeMethod());
    }
}
