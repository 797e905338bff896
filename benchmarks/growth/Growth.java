import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;

/** Makes a given number of one kind of thing, and prints the milliseconds and the resident KiB that it took. */
public class Growth extends ClassLoader {
    static final List<Object> KEPT = new ArrayList<>();

    /** A class whose `main` calls each of its other methods. */
    Class<?> define(String name, String parent, int methods) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_PUBLIC, name, null, parent, null);
        MethodVisitor main = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "main", "()V", null, null);
        for (int i = 0; i < methods; i++) {
            MethodVisitor method = writer.visitMethod(ACC_STATIC, "m" + i, "()V", null, null);
            method.visitInsn(RETURN);
            method.visitMaxs(0, 0);
            main.visitMethodInsn(INVOKESTATIC, name, "m" + i, "()V", false);
        }
        main.visitInsn(RETURN);
        main.visitMaxs(0, 0);
        byte[] bytes = writer.toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
    }

    static void classes(int count, int methods, boolean sharedLoader) throws Exception {
        Growth shared = new Growth();
        for (int i = 0; i < count; i++) {
            Class<?> type = (sharedLoader ? shared : new Growth()).define("C" + i, "java/lang/Object", methods);
            type.getMethod("main").invoke(null);
            KEPT.add(type);
        }
    }

    static void threads(int count) throws Exception {
        CountDownLatch started = new CountDownLatch(count);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Thread thread = new Thread(() -> {
                started.countDown();
                while (!Thread.interrupted()) LockSupport.park();
            });
            thread.start();
            threads.add(thread);
        }
        started.await();
        System.gc();
        for (Thread thread : threads) {
            thread.interrupt();
            thread.join();
        }
    }

    /** Threads that all wake at one moment, and end. The time until then grows with their number too. */
    static void exits(int count) throws Exception {
        long moment = System.currentTimeMillis() + count / 4;
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Thread thread = new Thread(() -> {
                while (System.currentTimeMillis() < moment) LockSupport.parkUntil(moment);
            });
            thread.start();
            threads.add(thread);
        }
        for (Thread thread : threads) thread.join();
    }

    static int descend(int depth) {
        int[] live = {depth};
        if (depth == 0) System.gc();
        return depth == 0 ? new Throwable().getStackTrace().length : descend(depth - 1) + live.clone()[0];
    }

    static long peakKibibytes() throws Exception {
        String status = Files.readString(Path.of("/proc/self/status"));
        return Long.parseLong(status.split("VmHWM:")[1].split("kB")[0].trim());
    }

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[1]);
        long memoryBefore = peakKibibytes();
        long start = System.nanoTime();
        switch (args[0]) {
            case "classes" -> classes(count, 5, true);
            case "loaders" -> classes(count, 5, false);
            case "methods" -> classes(20, count, true);
            case "threads" -> threads(count);
            case "exits" -> exits(count);
            case "strings" -> { for (int i = 0; i < count; i++) KEPT.add(Integer.toString(i).intern()); }
            case "frames" -> descend(count);
            default -> throw new IllegalArgumentException("no such kind: " + args[0]);
        }
        System.out.println((System.nanoTime() - start) / 1_000_000 + " " + (peakKibibytes() - memoryBefore));
    }
}
