import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Vector;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.Stream;

/** Waits that ignore interrupts, and that nobody ends until `release`. */
public class Stubborn {
    final ReentrantLock lock = new ReentrantLock(true);
    final ReentrantReadWriteLock readWrite = new ReentrantReadWriteLock();
    final StampedLock stamped = new StampedLock();
    final ReentrantLock guard = new ReentrantLock();
    final Condition ready = guard.newCondition();
    final Vector<Integer> vector = new Vector<>();
    final ForkJoinTask<Integer> task = ForkJoinTask.adapt(() -> 1);
    final Semaphore permits = new Semaphore(0, true);
    final CompletableFuture<Integer> future = new CompletableFuture<>();
    final CountDownLatch mayRelease = new CountDownLatch(1);
    final ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    final Socket near = new Socket(server.getInetAddress(), server.getLocalPort());
    final Socket far = server.accept();

    Stubborn() throws IOException {
        Semaphore isHeld = new Semaphore(0);
        new Thread(() -> {
            lock.lock();
            readWrite.writeLock().lock();
            long stamp = stamped.writeLock();
            synchronized (vector) {
                isHeld.release();
                try {
                    mayRelease.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
            stamped.unlock(stamp);
            readWrite.writeLock().unlock();
            lock.unlock();
        }).start();
        isHeld.acquireUninterruptibly();
    }

    void lock() { lock.lock(); }
    void readLock() { readWrite.readLock().lock(); }
    void writeLock() { readWrite.writeLock().lock(); }
    void stampedWrite() { stamped.unlock(stamped.writeLock()); }
    void stampedRead() { stamped.unlock(stamped.readLock()); }
    void addToVector() { vector.add(1); }
    void joinTask() { task.join(); }
    void acquire() { permits.acquireUninterruptibly(); }
    void join() { future.join(); }
    void joinAll() { Stream.of(future).map(CompletableFuture::join).toList(); }
    void advance() { new Phaser(2).arriveAndAwaitAdvance(); }
    void accept() throws IOException { server.accept(); }
    void read() throws IOException { near.getInputStream().read(); }

    /** The second reader waits in the first one's place. */
    void stampedReadTogether() {
        Thread first = new Thread(this::stampedRead);
        first.start();
        while (first.getState() != Thread.State.WAITING) Thread.yield();
        stampedRead();
    }

    void awaitSignal() {
        guard.lock();
        try {
            while (true) ready.awaitUninterruptibly();
        } finally {
            if (!guard.isHeldByCurrentThread()) lostLock = true;
            guard.unlock();
        }
    }

    void readWithTimeout() throws IOException {
        far.setSoTimeout(Integer.MAX_VALUE);
        far.getInputStream().read();
    }

    void write() throws IOException {
        near.getOutputStream().write(new byte[16 << 20]);
    }

    static final ReentrantLock SHARED = new ReentrantLock(true);
    static final Condition NEVER = SHARED.newCondition();
    static volatile boolean lostLock;

    /** An `await` that is interrupted must still wait for the lock, which its caller goes on to release. */
    static void contend(boolean awaits) throws InterruptedException {
        while (true) {
            SHARED.lock();
            try {
                if (awaits) NEVER.await();
                Thread.yield();
            } finally {
                if (!SHARED.isHeldByCurrentThread()) lostLock = true;
                SHARED.unlock();
            }
        }
    }

    static boolean sharedLockIsSound() {
        return !lostLock && !SHARED.isLocked() && !SHARED.hasQueuedThreads();
    }

    /** Returns whether all of them still work. */
    boolean release() throws IOException {
        if (lock.hasQueuedThreads() || readWrite.hasQueuedThreads() || permits.hasQueuedThreads()) return false;
        if (lostLock || !guard.tryLock() || guard.hasWaiters(ready)) return false;
        ready.signalAll();
        guard.unlock();
        mayRelease.countDown();
        permits.release();
        future.complete(1);
        lock();
        writeLock();
        readLock();
        stampedWrite();
        stampedRead();
        acquire();
        if (task.invoke() != 1 || !vector.isEmpty()) return false;
        try (server; near; far) {
            far.getOutputStream().write(7);
            return future.join() == 1 && near.getInputStream().read() == 7;
        }
    }
}
