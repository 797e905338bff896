// A class that overrides an inlined method is loaded while frames of the optimised code wait in calls, locks and loops.
// @options -Xbatch -Dsun.reflect.inflationThreshold=2147483647
// @stress
package compiler;

import static support.Report.show;

import support.Apart;

public class LateOverride {
    static final int TURNS = 9_000;

    static Object make(String name) {
        try {
            return Class.forName("compiler.LateOverride$" + name).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static class Called {
        int step() { return 1; }
    }

    static class LateCalled extends Called {
        @Override int step() { return 1000; }
    }

    /** Recursion keeps the loading in a real call, whose result must survive the caller's deoptimisation. */
    static Called descend(int depth, Called given, long[] sums, boolean loads) {
        if (depth == 0) return loads ? (Called) make("LateCalled") : given;
        double before = depth * 0.5 + given.step();
        Called found = descend(depth - 1, given, sums, loads);
        sums[0] += found.step() + (long) (before * 2);
        return found;
    }

    static void inCalls() {
        long[] sums = {0};
        Called early = new Called();
        for (int i = 0; i < TURNS; i++) descend(3, early, sums, false);
        sums[0] = 0;
        show("in calls", descend(20, early, sums, true).getClass().getSimpleName(), sums[0]);
    }

    static class Spinning {
        boolean isLate() { return false; }
    }

    static class LateSpinning extends Spinning {
        @Override boolean isLate() { return true; }
    }

    static volatile Spinning spinning = new Spinning();
    static volatile int spins;

    static void inLoop() throws InterruptedException {
        Thread spinner = new Thread(() -> {
            while (!spinning.isLate()) spins++;
        });
        spinner.start();
        while (spins < 50 * TURNS) Thread.sleep(1);
        spinning = (Spinning) make("LateSpinning");
        spinner.join();
        show("in a loop", "ended");
    }

    static class Guarded {
        int value() { return 1; }
    }

    static class LateGuarded extends Guarded {
        @Override int value() { return 2; }
    }

    static final Object LOCK = new Object();
    static Guarded guarded = new Guarded();

    static int readGuarded() {
        synchronized (LOCK) {
            return guarded.value();
        }
    }

    static void atLock() throws InterruptedException {
        Apart read = new Apart(LateOverride.class, "readGuarded");
        for (int i = 0; i < TURNS; i++) read.call();
        Thread reader = new Thread(() -> show("at a lock", read.call(), Thread.holdsLock(LOCK)));
        synchronized (LOCK) {
            reader.start();
            while (reader.getState() != Thread.State.BLOCKED) Thread.sleep(1);
            guarded = (Guarded) make("LateGuarded");
        }
        reader.join();
    }

    public static void main(String[] args) throws Exception {
        inCalls();
        inLoop();
        atLock();
    }
}
