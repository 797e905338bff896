import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Calls that block for ever. */
public class Blocking {
    static final Object HELD = new Object();

    static void sleep() throws Exception {
        Thread.sleep(Long.MAX_VALUE);
    }

    static void sleepAgain() {
        try {
            sleep();
        } catch (Exception first) {
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException second) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static void await() throws Exception {
        Object signal = new Object();
        synchronized (signal) {
            signal.wait();
        }
    }

    static void park() {
        while (true) LockSupport.park();
    }

    static void join() throws Exception {
        Thread.currentThread().join();
    }

    static void take() throws Exception {
        new ArrayBlockingQueue<>(1).take();
    }

    static void future() throws Exception {
        new CompletableFuture<>().get();
    }

    static void read() throws Exception {
        Pipe pipe = Pipe.open();
        try (Pipe.SinkChannel unused = pipe.sink()) {
            pipe.source().read(ByteBuffer.allocate(1));
        }
    }

    static void select() throws Exception {
        try (Selector selector = Selector.open()) {
            selector.select();
        }
    }

    static void enterMonitor() throws Exception {
        CountDownLatch isHeld = new CountDownLatch(1);
        Thread holder = new Thread(() -> {
            synchronized (HELD) {
                isHeld.countDown();
                while (true) LockSupport.park();
            }
        });
        holder.setDaemon(true);
        holder.start();
        isHeld.await();
        synchronized (HELD) {
            throw new AssertionError("entered");
        }
    }

    static void interrupt() {
        Thread.currentThread().interrupt();
    }

    static void swallowInterruptsForEver() {
        while (true) {
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException swallowed) {
                Runaway.sink++;
            }
        }
    }

    public static void main(String[] arguments) {
        new Thread(Exits::waitForEver).start();
    }
}
