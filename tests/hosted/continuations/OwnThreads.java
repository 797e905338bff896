import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

public final class OwnThreads {
    static volatile Thread own;

    static Object noteAndSuspend() {
        own = Thread.currentThread();
        return Task.suspend();
    }

    public static void keepsLocalsAndLocksOnAnyCarrier() {
        ThreadLocal<String> local = new ThreadLocal<>();
        ReentrantLock lock = new ReentrantLock();
        Thread carrier = Thread.currentThread();
        try (Task task = Task.withThread()) {
            task.start(() -> {
                local.set("mine");
                lock.lock();
                noteAndSuspend();
                Check.equal(own, Thread.currentThread());
                lock.unlock();
                return local.get();
            });
            Check.that(own != carrier && Thread.currentThread() == carrier && own.isAlive() && own.isDaemon());
            Check.that(local.get() == null && !lock.tryLock());
            System.gc();
            Check.equal("mine", Check.onNewThread(() -> task.resume(null)));
            Check.that(!own.isAlive() && own.getState() == Thread.State.TERMINATED && lock.tryLock());
        }
    }

    public static void keepsItsPermitAndInterruptWhileSuspended() {
        try (Task task = Task.withThread()) {
            task.start(() -> {
                noteAndSuspend();
                LockSupport.park();
                Task.suspend();
                return Thread.interrupted();
            });
            LockSupport.unpark(own);
            Check.onNewThread(() -> task.resume(null));
            own.interrupt();
            Check.equal(true, task.resume(null));
            Check.that(!Thread.currentThread().isInterrupted());
        }
    }

    static Object enter(Object lock) {
        synchronized (lock) {
            return "entered";
        }
    }

    public static void doesNotOwnItsResumersMonitors() {
        Object lock = new Object();
        // The first round meets a thin lock, and the others an inflated one.
        for (int round = 0; round < 3; ++round) {
            if (round == 2) Task.compile("OwnThreads", "enter");
            try (Task task = Task.withThread()) {
                synchronized (lock) {
                    task.start(() -> {
                        Check.that(!Thread.holdsLock(lock));
                        Check.fails(IllegalMonitorStateException.class, lock::notify);
                        String reason = Check.fails(IllegalStateException.class, () -> enter(lock)).getMessage();
                        Check.that(reason.contains("held by the thread that resumed"));
                        Task.suspend();
                        return enter(lock);
                    });
                    Check.that(Thread.holdsLock(lock));
                }
                Check.equal("entered", task.resume(null));
            }
        }
    }

    public static void releasesItsUnscopedMonitorsAtItsEnd() {
        Object lock = new Object();
        try (Task task = Task.withThread()) {
            task.start(() -> {
                Task.enterUnscoped(lock);
                Task.enterUnscoped(lock);
                return "done";
            });
        }
        Check.equal("entered", Check.onNewThread(() -> enter(lock)));
    }

    public static void endsWhileAnOuterResumerHoldsItsMonitor() {
        try (Task inner = Task.withThread(); Task outer = Task.withThread()) {
            inner.start(OwnThreads::noteAndSuspend);
            synchronized (own) {
                Check.equal("last", outer.start(() -> inner.resume("last")));
            }
            Check.that(!own.isAlive());
        }
    }

    interface Blocking {
        void block() throws InterruptedException;
    }

    static void isWoken(Blocking blocking, Runnable waker, String expected) {
        try (Task task = Task.withThread()) {
            task.start(() -> {
                noteAndSuspend();
                try {
                    blocking.block();
                    return "woken";
                } catch (InterruptedException interrupted) {
                    return "interrupted";
                }
            });
            new Thread(() -> {
                while (own.getState() == Thread.State.RUNNABLE) Thread.yield();
                waker.run();
            }).start();
            Check.equal(expected, task.resume(null));
        }
    }

    public static void blocksItsCarrierUntilItIsWoken() {
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
        Runnable interrupt = () -> own.interrupt();
        isWoken(queue::take, () -> queue.add("item"), "woken");
        isWoken(queue::take, interrupt, "interrupted");
        isWoken(() -> Thread.sleep(Long.MAX_VALUE), interrupt, "interrupted");
        isWoken(() -> {
            synchronized (queue) {
                queue.wait();
            }
        }, interrupt, "interrupted");
    }

    public static void endsWhenItIsAbandoned() throws InterruptedException {
        Task task = Task.withThread();
        task.start(OwnThreads::noteAndSuspend);
        Thread joiner = new Thread(() -> Check.unchecked(() -> {
            own.join();
            return null;
        }));
        joiner.start();
        while (joiner.getState() != Thread.State.WAITING) Thread.yield();
        task.closeOnUnattachedThread();
        joiner.join();
        Check.equal(Thread.State.TERMINATED, own.getState());
    }

    static Object countSuspensions(int count) {
        Thread first = Thread.currentThread();
        String text = "";
        for (int i = 0; i < count; ++i) {
            text = text.concat((String) Task.suspend());
            Check.equal(first, Thread.currentThread());
        }
        return text;
    }

    static Object suspendUntil(AtomicBoolean isOver) {
        while (!isOver.get()) noteAndSuspend();
        return "over";
    }

    public static void showsNoFrameOfItsCarrier() throws InterruptedException {
        AtomicBoolean isOver = new AtomicBoolean();
        try (Task task = Task.withThread()) {
            task.start(() -> suspendUntil(isOver));
            Thread watched = own;
            Thread carrier = new Thread(() -> {
                while (task.resume(null) == null) Thread.onSpinWait();
            });
            carrier.start();
            boolean isOwn = true;
            for (int traces = 0; traces < 20;) {
                String trace = Arrays.toString(watched.getStackTrace());
                if (trace.equals("[]")) continue;
                isOwn &= trace.contains("suspendUntil") && !trace.contains("Thread.run");
                ++traces;
            }
            isOver.set(true);
            carrier.join();
            Check.that(isOwn);
        }
    }

    public static void passesBetweenBusyThreads() throws InterruptedException {
        int tasks = 40;
        int turns = 100;
        BlockingQueue<Task> ready = new ArrayBlockingQueue<>(tasks);
        for (int i = 0; i < tasks; ++i) {
            Task task = Task.withThread();
            task.start(() -> countSuspensions(turns));
            ready.add(task);
        }
        AtomicInteger right = new AtomicInteger();
        Thread[] workers = new Thread[4];
        for (int i = 0; i < workers.length; ++i) {
            workers[i] = new Thread(() -> {
                for (Task task; (task = ready.poll()) != null;) {
                    Object result = task.resume("x");
                    if (result == null) {
                        ready.add(task);
                        continue;
                    }
                    if (result.equals("x".repeat(turns))) right.incrementAndGet();
                    task.close();
                }
            });
            workers[i].start();
        }
        for (Thread each : workers) each.join();
        Check.equal(tasks, right.get());
    }
}
