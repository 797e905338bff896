// Exceptions so frequent that optimised code gets ways to its handlers, and the surprises that come afterwards.
// @options -Xbatch
package compiler;

import static support.Report.show;

import java.util.function.IntUnaryOperator;

public class CompiledHandlers {
    static final int TURNS = 40_000;
    static final Object LOCK = new Object();
    static int finished;

    static class Signal extends RuntimeException {
        final int value;

        Signal(int value) {
            super(null, null, false, false);
            this.value = value;
        }
    }

    static final class Urgent extends Signal {
        Urgent(int value) { super(value); }
    }

    static final class Pair {
        int left;
        long right;
    }

    static class Step {
        int size() { return 1; }
    }

    static final class LongStep extends Step {
        @Override int size() { return 1000; }
    }

    static Step step = new Step();
    static int lengthenAt = -1;

    /** So many that a call of one is not inlined. */
    static final IntUnaryOperator[] ACTIONS = {
        n -> n + 1,
        n -> { throw new Signal(n); },
        n -> { throw new Urgent(n); },
        n -> n * 3,
        n -> {
            if (n == lengthenAt) step = Late.make();
            if (n % 20_000 == 19_004) System.gc();
            throw new Signal(-n);
        },
    };

    static final class Late {
        static Step make() {
            try {
                return (Step) Class.forName("compiler.CompiledHandlers$LongStep").getDeclaredConstructor().newInstance();
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }
    }

    static int act(int n) {
        return ACTIONS[n % ACTIONS.length].applyAsInt(n);
    }

    static int sameMethod(int n) {
        int progress = 1;
        try {
            if (n % 3 == 0) throw n % 2 == 0 ? new Urgent(n) : new Signal(n);
            progress = 2;
            if (n % 3 == 1) throw new Signal(7);
            return 0;
        } catch (Urgent e) {
            return e.value + progress;
        } catch (Signal e) {
            return progress - e.value;
        }
    }

    static int resultNotStored(int n) {
        int result = -5;
        double kept = n * 0.5;
        try {
            result = act(n);
            result = act(result);
        } catch (Urgent e) {
            return result + (int) kept;
        }
        return result;
    }

    static synchronized int locked(int n) {
        synchronized (LOCK) {
            synchronized (LOCK) {
                if (n % 7 == 0) throw new Urgent(n);
                return act(n);
            }
        }
    }

    static int removedObjects(int n) {
        Pair pair = new Pair();
        try {
            synchronized (pair) {
                pair.left = n;
                pair.right = locked(n);
                pair.left++;
            }
        } catch (Signal e) {
            pair.right -= e.value;
        }
        return pair.left + (int) pair.right + (Thread.holdsLock(LOCK) ? 1 << 20 : 0);
    }

    static int descend(int depth, int n) {
        if (depth == 0) return act(n);
        try {
            return descend(depth - 1, n) + 1;
        } catch (Urgent e) {
            throw new Signal(e.value + depth);
        } finally {
            finished++;
        }
    }

    static int retry(int n) {
        for (int attempts = 0; ; attempts++) {
            try {
                return act(n + attempts) + attempts;
            } catch (Signal e) {
                finished += e.value & 1;
            }
        }
    }

    static int overridden(int n) {
        try {
            return act(n);
        } catch (Signal e) {
            return e.value + step.size();
        }
    }

    static int traced(int n) {
        try {
            if (n % 4 == 0) throw new IllegalStateException();
            return n;
        } catch (IllegalStateException e) {
            StackTraceElement top = e.getStackTrace()[0];
            return top.getLineNumber() + top.getMethodName().length();
        }
    }

    static int nest(Object lock, int depth) {
        synchronized (lock) {
            return depth == 0 ? 0 : nest(lock, depth - 1) + (Thread.holdsLock(lock) ? 1 : 1000);
        }
    }

    /** Past the count that a thin lock can hold, now and then. */
    static int nestedLocks(int n) {
        Object lock = new Object();
        return nest(lock, n % 100 == 0 ? 60 + n / 100 % 10 : n % 4) + (Thread.holdsLock(lock) ? 1 << 20 : 0);
    }

    static void run(String label, int turns, IntUnaryOperator tested) {
        long sum = 0;
        int escaped = 0;
        for (int n = 0; n < turns; n++) {
            try {
                sum = sum * 31 + tested.applyAsInt(n);
            } catch (Signal e) {
                sum ^= e.value;
                escaped++;
            }
        }
        show(label, sum, escaped, finished, Thread.holdsLock(LOCK), Thread.holdsLock(CompiledHandlers.class));
    }

    public static void main(String[] args) {
        run("same method", TURNS, CompiledHandlers::sameMethod);
        run("result not stored", TURNS, n -> resultNotStored(n));
        run("removed objects and locks", TURNS, CompiledHandlers::removedObjects);
        run("recursion", TURNS, n -> descend(n % 4, n));
        run("retry", TURNS, CompiledHandlers::retry);
        run("traced", TURNS / 2, CompiledHandlers::traced);
        run("nested locks", TURNS, CompiledHandlers::nestedLocks);
        lengthenAt = TURNS - 101;
        run("code given up during the call", TURNS, CompiledHandlers::overridden);

        ACTIONS[0] = n -> 1 / (n - n);
        for (IntUnaryOperator each : new IntUnaryOperator[] {CompiledHandlers::removedObjects, n -> descend(3, n)}) {
            try {
                show("no exception", each.applyAsInt(5));
            } catch (ArithmeticException e) {
                show("a class that no handler has met", e.getMessage(), finished, Thread.holdsLock(LOCK));
            }
        }
    }
}
