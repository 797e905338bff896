import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.zip.Deflater;

/** Spends known amounts of memory and CPU time in known places. Its argument names the scene. */
public class Profiled {
    static volatile Object sink;

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "allocate" -> allocate();
            case "deep" -> descend(2000);
            default -> compute();
        }
    }

    static Object small() {
        return new int[2];
    }

    static Object medium() {
        return new long[60];
    }

    static Object large() {
        return new String[25_000];
    }

    /** The pattern repeats every few hundred bytes, so a sampler with a fixed stride would see only a part of it. */
    static void allocate() {
        for (int round = 0; round < 50_000; round++) {
            for (int i = 0; i < 22; i++) sink = small();
            sink = medium();
            if (round % 200 == 0) sink = large();
        }
    }

    static void descend(int depth) {
        if (depth > 0) descend(depth - 1);
        else sink = new byte[1 << 20];
    }

    static long mix(long seed, int rounds) {
        for (int i = 0; i < rounds; i++) seed = seed * 6364136223846793005L + (seed >>> 29);
        return seed;
    }

    static Object inJava() {
        return mix(System.nanoTime(), 100_000);
    }

    static Object inNativeCode(byte[] noise) {
        Deflater deflater = new Deflater();
        deflater.setInput(noise);
        deflater.finish();
        int length = deflater.deflate(new byte[2 * noise.length]);
        deflater.end();
        return length;
    }

    static void spend(long milliseconds, Callable<Object> work) throws Exception {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        long end = bean.getCurrentThreadCpuTime() + milliseconds * 1_000_000;
        while (bean.getCurrentThreadCpuTime() < end) sink = work.call();
    }

    static Object asleep() throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
        return null;
    }

    static Object reading(Pipe pipe, ByteBuffer buffer) throws Exception {
        return pipe.source().read(buffer);
    }

    static void inBackground(Callable<Object> body) {
        Thread thread = new Thread(new FutureTask<>(body));
        thread.setDaemon(true);
        thread.start();
    }

    static void compute() throws Exception {
        Pipe pipe = Pipe.open();
        ByteBuffer buffer = ByteBuffer.allocateDirect(1);
        inBackground(Profiled::asleep);
        inBackground(() -> reading(pipe, buffer));
        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);
        spend(600, Profiled::inJava);
        spend(300, () -> inNativeCode(noise));
    }
}
