/** What becomes of machine code while frames of it are suspended. */
public final class Code {
    static class Shape {
        int sides() { return 0; }
    }

    static final class Square extends Shape {
        @Override int sides() { return 4; }

        static Shape make() { return new Square(); }
    }

    static int optimized;

    /** Optimised code binds the call to Shape's method until Square is loaded, and never allocates the array. */
    static Object sidesOfResumed(int offset) {
        int[] removed = {offset};
        optimized = Task.optimizedFrames();
        return ((Shape) Task.suspend()).sides() + removed[0];
    }

    static void warm(String method, Object value) {
        for (int round = 0; round < 400; ++round) {
            try (Task task = Task.suspendedIn(() -> method.equals("twice") ? twice(1) : sidesOfResumed(1))) {
                task.resume(value);
            }
        }
        Task.compile("Code", method);
    }

    public static void leavesCodeThatWasInvalidatedMeanwhile() throws Exception {
        warm("sidesOfResumed", new Shape());
        try (Task task = Task.suspendedIn(() -> sidesOfResumed(10))) {
            Check.that(optimized > 0 || !Task.optimizes());
            System.gc();
            Object square = Class.forName("Code$Square").getDeclaredMethod("make").invoke(null);
            System.gc();
            Check.equal(14, task.resume(square));
        }
    }

    static Object twice(int number) { return (Integer) Task.suspend() + 2 * number; }

    static int filler(int number) { return Integer.toString(number * 31).hashCode(); }

    public static void keepsReplacedCode() {
        warm("twice", 0);
        filler(0);
        try (Task task = Task.suspendedIn(() -> twice(20))) {
            System.gc();
            Task.revert("Code", "twice");
            // Enough is retired for young collections to look for code to free, and new code would take its place.
            for (int round = 1; round <= 600; ++round) {
                Task.compile("Code", "filler");
                Task.revert("Code", "filler");
                if (round % 100 == 0) Check.allocate(8);
                if (round == 500) System.gc();
            }
            Check.equal(42, task.resume(2));
        }
    }

    static Object changesThread() {
        Thread before = Thread.currentThread();
        Task.suspend();
        return before != Thread.currentThread();
    }

    public static void keepsNothingOfTheCarrier() {
        for (int round = 0; round < 400; ++round) {
            if (round == 390) Task.compile("Code", "changesThread");
            boolean moves = round % 50 == 0 || round > 395;
            try (Task task = Task.suspendedIn(Code::changesThread)) {
                Check.equal(moves, moves ? Check.onNewThread(() -> task.resume(null)) : task.resume(null));
            }
        }
    }
}
