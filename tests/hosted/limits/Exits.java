import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Permission;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

public class Exits {
    static final AtomicInteger UNCAUGHT = new AtomicInteger();

    static void exit(int status) {
        System.exit(status);
    }

    static void halt(int status) {
        Runtime.getRuntime().halt(status);
    }

    static void swallow(int status) {
        try {
            System.exit(status);
        } catch (Throwable swallowed) {
            Runaway.sink++;
        }
    }

    static void insist(int status) {
        while (true) swallow(status++);
    }

    static void reflect(int status) throws Exception {
        System.class.getMethod("exit", int.class).invoke(null, status);
    }

    static void inFuture(int status) {
        new FutureTask<>(() -> System.exit(status), null).run();
    }

    static void holdingLocks(int status) {
        synchronized (Runaway.MONITOR) {
            Runaway.LOCK.lock();
            try {
                System.exit(status);
            } finally {
                Runaway.LOCK.unlock();
            }
        }
    }

    static class Quitter {
        static {
            insist(11);
        }

        static void use() {}
    }

    static void inInitialiser() {
        Quitter.use();
    }

    /** Throws once the library's shutdown has begun. */
    static boolean canAddHooks() {
        Thread hook = new Thread();
        Runtime.getRuntime().addShutdownHook(hook);
        return Runtime.getRuntime().removeShutdownHook(hook);
    }

    @SuppressWarnings("removal")
    static void forbidExit() {
        System.setSecurityManager(new SecurityManager() {
            @Override
            public void checkPermission(Permission asked) {}

            @Override
            public void checkExit(int status) {
                throw new SecurityException("no exit");
            }
        });
    }

    /** Returns how many exceptions have gone uncaught. */
    static int onThread(int status) throws Exception {
        Thread quitter = new Thread(() -> insist(status));
        quitter.setUncaughtExceptionHandler((thread, thrown) -> UNCAUGHT.incrementAndGet());
        quitter.start();
        quitter.join();
        return UNCAUGHT.get();
    }

    /** Returns what the same worker computes next. */
    static int inPool(int status) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            pool.submit(() -> System.exit(status));
            return pool.submit(() -> Thread.interrupted() ? -1 : 42).get();
        } finally {
            pool.shutdown();
        }
    }

    static void addHooks(String file) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.exit(9)));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(9)));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                Files.writeString(Path.of(file), "hook ran");
            } catch (java.io.IOException e) {
                throw new AssertionError(e);
            }
        }));
    }

    static void waitForEver() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Thread main = Thread.currentThread();
        new Thread(Exits::waitForEver).start();
        switch (arguments[0]) {
            case "from main" -> System.exit(3);
            case "while main runs" -> {
                new Thread(() -> System.exit(4)).start();
                Runaway.count(Long.MAX_VALUE);
            }
            default -> new Thread(() -> {
                while (main.isAlive()) Thread.yield();
                System.exit(5);
            }).start();
        }
    }
}
