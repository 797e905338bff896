import java.util.List;

/** Clean-up that is the application's own code. Each method is stopped in its `count`. */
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
