import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Calls that are in progress when the VM closes. Each tells the host when it has begun. */
public class InProgress {
    static final Object AWAITED = new Object();

    static native void begun();
    static native void cleanedUp();
    static native void stayInHost();
    static native void wentOn();

    static void spin() throws InterruptedException {
        try {
            begun();
            Runaway.count(Long.MAX_VALUE);
        } finally {
            Thread.sleep(150);
            cleanedUp();
        }
    }

    static void sleep() throws InterruptedException {
        try {
            begun();
            Thread.sleep(Long.MAX_VALUE);
        } finally {
            cleanedUp();
        }
    }

    static void read() throws Exception {
        begun();
        Blocking.read();
    }

    static void match() {
        begun();
        Library.match();
    }

    static void inBackground(Runnable work) {
        Thread background = new Thread(work);
        background.setDaemon(true);
        background.start();
    }

    /** Has another thread take the monitor for good. */
    static void haveHeld(Object monitor) {
        inBackground(() -> {
            synchronized (monitor) {
                begun();
                while (true) LockSupport.park();
            }
        });
    }

    static void enterMonitor() throws Exception {
        begun();
        Blocking.enterMonitor();
    }

    // No cancellation point ends these.

    static void inHost() {
        try {
            stayInHost();
        } finally {
            Runaway.count(1);
            wentOn();
        }
    }

    // These two reach no other poll between the return and the store.

    static void markAfterHost(int[] marks, int index) {
        stayInHost();
        marks[index] = 1;
    }

    static void markAfterRead(int[] marks, int index, String path) {
        try {
            FileInputStream in = new FileInputStream(path);
            begun();
            in.read();
            marks[index] = 1;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static void markInBackground(int[] marks, String path) {
        inBackground(() -> markAfterHost(marks, 2));
        inBackground(() -> markAfterRead(marks, 3, path));
    }

    static class Endless {
        static {
            begun();
            Runaway.count(Long.MAX_VALUE);
        }
    }

    static void initialise() {
        new Endless();
    }

    static final CountDownLatch IS_INITIALISING = new CountDownLatch(1);

    static class Elsewhere {
        static {
            IS_INITIALISING.countDown();
            Exits.waitForEver();
        }
    }

    static void awaitInitialiser() throws InterruptedException {
        inBackground(() -> new Elsewhere());
        IS_INITIALISING.await();
        begun();
        new Elsewhere();
    }

    static void reenterMonitor() throws InterruptedException {
        synchronized (AWAITED) {
            haveHeld(AWAITED);
            AWAITED.wait();
        }
    }

    static void keepCallingHost() {
        inBackground(() -> {
            while (true) {
                wentOn();
                LockSupport.parkNanos(100_000);
            }
        });
    }

    public static void main(String[] arguments) {
        new Thread(Exits::waitForEver).start();
        begun();
        if (arguments.length != 0) Runaway.count(Long.MAX_VALUE);
    }
}
