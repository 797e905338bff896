import java.util.List;

/** Clean-up that is the application's own code. Each method is cancelled in its `count`. */
public class Closing implements AutoCloseable {
    static final Object MONITOR = new Object();
    static int closed;

    @Override
    public synchronized void close() {
        Runaway.count(100);
        closed++;
    }

    static void withResources() {
        try (Closing one = new Closing(); Closing other = new Closing()) {
            Runaway.count(Long.MAX_VALUE);
        }
    }

    static void inLoop() {
        List<Closing> all = List.of(new Closing(), new Closing());
        try {
            Runaway.count(Long.MAX_VALUE);
        } finally {
            for (Closing each : all) each.close();
        }
    }

    static void afterBlocking() throws InterruptedException {
        try (Closing outer = new Closing()) {
            try (Closing inner = new Closing()) {
                Thread.sleep(Long.MAX_VALUE);
            }
        }
    }

    static void afterExit() {
        try (Closing only = new Closing()) {
            System.exit(1);
        }
    }

    static native void report();

    /** More steps and more time than a limit would allow, and a wait that an interrupt would end. */
    static void closeSlowly() throws InterruptedException {
        Runaway.count(3_000_000);
        Thread.sleep(120);
        Runaway.count(1);
        closed++;
    }

    static void exitSlowly() throws InterruptedException {
        try {
            try {
                System.exit(1);
            } finally {
                closeSlowly();
            }
        } finally {
            closeSlowly();
        }
    }

    static void exitWithSlowResource() throws Exception {
        try (AutoCloseable one = Closing::closeSlowly; AutoCloseable other = Closing::closeSlowly) {
            System.exit(1);
        }
    }

    static void exitAndCatch() throws InterruptedException {
        try {
            System.exit(1);
        } catch (Throwable swallowed) {
            closed++;
        } finally {
            closeSlowly();
        }
    }

    static void exitAndLoopInFinally() {
        try {
            System.exit(1);
        } finally {
            for (int i = 0; i < 20_000_000; i++) {
                try {
                    Runaway.sink += 1 / (i % 10_000_000);
                } catch (ArithmeticException twice) {
                    closed++;
                }
            }
        }
    }

    static void exitAndReport() {
        try {
            System.exit(1);
        } finally {
            report();
            report();
        }
    }

    static void exitAndNeverFinish() {
        try {
            System.exit(1);
        } finally {
            Runaway.count(100_000);
            report();
            Runaway.count(Long.MAX_VALUE);
        }
    }

    static void loopAfterSwallowing() {
        try {
            System.exit(1);
        } catch (Throwable swallowed) {
            Runaway.sink++;
        }
        Runaway.count(Long.MAX_VALUE);
    }

    static void loopInCatch() {
        try {
            System.exit(1);
        } catch (Throwable swallowed) {
            Runaway.count(Long.MAX_VALUE);
        }
    }

    @SuppressWarnings("finally")
    static void loopAfterFinally() {
        while (true) {
            try {
                System.exit(1);
            } finally {
                Runaway.count(100_000);
                continue;
            }
        }
    }

    static void endlessly() {
        try {
            Runaway.count(Long.MAX_VALUE);
        } finally {
            for (long turns = 1; ; turns = Long.MAX_VALUE) {
                try {
                    synchronized (MONITOR) {
                        for (long i = 0; i < turns; i++) Runaway.sink++;
                        throw new IllegalStateException();
                    }
                } catch (IllegalStateException expected) {
                    Runaway.sink++;
                }
            }
        }
    }

    static void swallowAndGoOn() {
        while (true) {
            try {
                Runaway.count(Long.MAX_VALUE);
            } catch (Throwable swallowed) {
                closed++;
            }
        }
    }

    static boolean holdsMonitor() {
        return Thread.holdsLock(MONITOR);
    }
}
