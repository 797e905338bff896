package launcher;

import java.lang.reflect.Field;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import sun.misc.Unsafe;

/** Gets into the trouble that its first argument names. */
public class Troubled {
    static int peek(Unsafe unsafe, long address) { return unsafe.getInt(address); }

    static void crash(int goodRounds) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        long good = unsafe.allocateMemory(4);
        int sum = 0;
        for (int left = goodRounds; left >= 0; left--) sum += peek(unsafe, 8 + (good - 8) * Integer.signum(left));
        System.out.println(sum);
    }

    /** The error may come a little after the access, on HotSpot too. */
    static void expectFault(String name, Runnable access) {
        try {
            for (int i = 0; i < 1000; i++) {
                access.run();
                Thread.yield();
            }
            System.out.println(name + " passes");
        } catch (InternalError e) {
            System.out.println(name + ": " + e.getMessage().contains("unsafe memory access"));
        }
    }

    static void truncate(Path path) throws Exception {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            MappedByteBuffer mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, 1 << 20);
            Runnable read = () -> mapped.put(0, (byte) mapped.getLong(50_000));
            for (int i = 0; i < 200_000; i++) read.run();
            file.truncate(100);
            expectFault("read", read);
            expectFault("write", () -> mapped.putShort(50_000, (short) 1));
            expectFault("copy", () -> mapped.get(0, new byte[1 << 20]));
            expectFault("what is left", () -> mapped.get(99));
        }
    }

    static void deadlock() throws Exception {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch holding = new CountDownLatch(2);
        Runnable meet = () -> {
            holding.countDown();
            while (holding.getCount() != 0) Thread.yield();
        };
        Thread left = new Thread(() -> { synchronized (monitor) { meet.run(); lock.lock(); } }, "left");
        Thread right = new Thread(() -> { lock.lock(); meet.run(); synchronized (monitor) {} }, "right");
        left.start();
        right.start();
        while (!lock.hasQueuedThreads() || right.getState() != Thread.State.BLOCKED) Thread.sleep(1);
        new ProcessBuilder("sh", "-c", "kill -QUIT $PPID").start().waitFor();
        Thread.sleep(1000);
        System.exit(0);
    }

    /** Run with little address space. */
    static void exhaust(Path path) throws Exception {
        List<Object> held = new ArrayList<>();
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            while (true) held.add(file.map(FileChannel.MapMode.READ_WRITE, 0, 1 << 30));
        } catch (java.io.IOException e) {
            System.out.println(e.getMessage());
        }
        try {
            while (true) {
                Thread sleeper = new Thread(null, () -> { while (true) LockSupport.park(); }, "sleeper", 64 << 20);
                sleeper.setDaemon(true);
                sleeper.start();
            }
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
        try {
            while (true) held.add(new java.io.FileInputStream(path.toFile()));
        } catch (java.io.IOException e) {
            System.out.println(e.getMessage().contains("Too many open files"));
        }
        System.gc();
        System.out.println(java.util.stream.IntStream.range(0, 1_000_000).boxed().toList().size());
    }

    static void overfill() {
        for (int round = 0; round < 2; round++) {
            try {
                System.out.println(new long[100 << 20].length);
            } catch (OutOfMemoryError e) {
                System.out.println("caught");
            }
        }
    }

    static void attachToSelf() throws Exception {
        String id = Long.toString(ProcessHandle.current().pid());
        System.out.println("/tmp/.java_pid" + id);
        com.sun.tools.attach.VirtualMachine.attach(id).loadAgent("any.jar");
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "crash" -> crash(Integer.parseInt(args[1]));
            case "truncate" -> truncate(Path.of(args[1]));
            case "deadlock" -> deadlock();
            case "overfill" -> overfill();
            case "attach" -> attachToSelf();
            default -> exhaust(Path.of(args[1]));
        }
    }
}
