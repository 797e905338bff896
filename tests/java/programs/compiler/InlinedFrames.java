// Exceptions, stack traces and callers see inlined calls as the calls that they are.
// @options -Xbatch -Dsun.reflect.inflationThreshold=2147483647
// @stress
package compiler;

import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import support.Apart;

public class InlinedFrames {
    static final int TURNS = 9_000;
    static final Object LOCK = new Object();
    static final IntSupplier[] HARMLESS = {() -> 1, () -> 2, () -> 3, () -> 4};
    static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    static int finished;

    static int innermost(IntSupplier action) {
        return action.getAsInt() + 1;
    }

    static int locking(IntSupplier action) {
        synchronized (LOCK) {
            return innermost(action) + 1;
        }
    }

    static int catching(IntSupplier action, long kept) {
        float half = kept / 2f;
        try {
            return locking(action);
        } catch (IllegalStateException e) {
            return (int) (kept + half);
        }
    }

    static int finishing(IntSupplier action, long kept) {
        try {
            return catching(action, kept * 3);
        } finally {
            finished++;
        }
    }

    static int passing(IntSupplier action) {
        try {
            return innermost(action);
        } catch (ArithmeticException e) {
            return -1;
        }
    }

    static List<String> ownFrames(StackTraceElement[] trace) {
        List<String> frames = new ArrayList<>();
        for (StackTraceElement each : trace) {
            if (each.getClassName().startsWith("compiler.")) frames.add(each.getMethodName() + ":" + each.getLineNumber());
        }
        return frames;
    }

    static void report(String label, LongSupplier chain) {
        finished = 0;
        try {
            show(label, chain.getAsLong(), finished, Thread.holdsLock(LOCK));
        } catch (RuntimeException e) {
            show(label, e.getClass(), ownFrames(e.getStackTrace()), finished, Thread.holdsLock(LOCK));
        }
    }

    static IntSupplier throwing(RuntimeException thrown) {
        return () -> {
            throw (RuntimeException) thrown.fillInStackTrace();
        };
    }

    static class Asker {
        static Class<?> self() {
            return MethodHandles.lookup().lookupClass();
        }

        static Class<?> caller() {
            return WALKER.getCallerClass();
        }
    }

    static int rightCallers() {
        return Asker.self() == Asker.class && Asker.caller() == InlinedFrames.class ? 1 : 0;
    }

    static int sizeOf(int rows, int columns) {
        try {
            return new int[rows][columns].length;
        } catch (NegativeArraySizeException e) {
            return rows - columns;
        }
    }

    public static void main(String[] args) {
        Apart finishing = new Apart(InlinedFrames.class, "finishing");
        Apart passing = new Apart(InlinedFrames.class, "passing");
        Apart sizeOf = new Apart(InlinedFrames.class, "sizeOf");
        for (int i = 0; i < TURNS; i++) {
            finishing.call(HARMLESS[i % 4], i);
            passing.call(HARMLESS[i % 4]);
            sizeOf.call(1, i % 2);
        }
        report("caught in the middle", () -> finishing.call(throwing(new IllegalStateException()), 10));
        report("through every handler", () -> finishing.call(throwing(new IllegalArgumentException()), 10));
        report("past a handler", () -> passing.call(throwing(new IllegalStateException())));
        report("into that handler", () -> passing.call(throwing(new ArithmeticException())));
        report("from a check", () -> finishing.call(null, 10));
        report("from an allocation", () -> sizeOf.call(2, -5));
        finishing.call((IntSupplier) () -> {
            WALKER.forEach(frame -> show("walked", frame.getMethodName(), frame.getByteCodeIndex()));
            return 0;
        }, 1);

        Apart rightCallers = new Apart(InlinedFrames.class, "rightCallers");
        long right = 0;
        for (int i = 0; i < TURNS; i++) right += rightCallers.call();
        show("callers", right);
    }
}
