import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Loops that end only after `turns` turns. The tests warm them up with few, and then give them Long.MAX_VALUE. */
public class Runaway {
    static final Object MONITOR = new Object();
    static final ReentrantLock LOCK = new ReentrantLock();
    static final ConcurrentHashMap<Integer, Long> SHARED = new ConcurrentHashMap<>();
    static final PrintStream OUT = new PrintStream(OutputStream.nullOutputStream());
    static final int KEYS = 512;
    static long sink;
    static volatile int cleanUps;
    static volatile boolean sawTornState;

    static void count(long turns) {
        for (long i = 0; i < turns; i++) sink += i;
    }

    static void catchEverything(long turns) {
        for (long i = 0; i < turns; i++) {
            try {
                count(turns);
                return;
            } catch (Throwable swallowed) {
                sink++;
            }
        }
    }

    /** Both loops start at one instruction, so the handler covers the place that it leads back to. */
    static void catchAtLoopHead(long turns) {
        while (true) {
            try {
                while (true) {
                    if (--turns <= 0) return;
                }
            } catch (Throwable swallowed) {
                OUT.println(swallowed);
            }
        }
    }

    private static final RuntimeException SIGNAL = new RuntimeException();

    /** Recursive, so that some call of it is never inlined. */
    private static void signal(int depth) {
        if (depth == 0) throw SIGNAL;
        signal(depth - 1);
    }

    /** Its call throws so often that optimised code catches without the interpreter. */
    static void catchOften(long turns) {
        for (long i = 0; i < turns; i++) {
            try {
                signal(4);
            } catch (Throwable swallowed) {
                sink++;
            }
        }
    }

    static void recurseInFinally(long turns) {
        branch(turns == Long.MAX_VALUE ? 200 : 4);
    }

    private static void branch(int depth) {
        if (depth == 0) return;
        try {
            branch(depth - 1);
        } finally {
            branch(depth - 1);
        }
    }

    static void addVectors(long turns) {
        int[] numbers = new int[4096];
        for (long turn = 0; turn < turns; turn++) {
            for (int i = 0; i < numbers.length; i++) numbers[i] += 3;
            for (int i = 0; i < 8; i++) {
                for (int j = 0; j < 8; j++) sink += i * j;
            }
        }
    }

    static void print(long turns) {
        for (long i = 0; i < turns; i++) OUT.println("line " + i);
    }

    public static class Loaded implements Runnable {
        static final String NAME = "loaded " + Loaded.class.getSimpleName().length();

        @Override
        public void run() {
            Runnable lambda = () -> NAME.length();
            lambda.run();
        }
    }

    static class Copier extends ClassLoader {
        static final byte[] BYTES = read("Runaway$Loaded.class");
        static final byte[] OUTER = read("Runaway.class");

        static byte[] read(String name) {
            try (InputStream in = Runaway.class.getResourceAsStream(name)) {
                return in.readAllBytes();
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }

        Copier() {
            super(null);
        }

        @Override
        protected Class<?> findClass(String name) {
            byte[] bytes = name.equals("Runaway") ? OUTER : BYTES;
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static void loadClasses(long turns) throws Exception {
        for (long i = 0; i < turns; i += 50) {
            ((Runnable) new Copier().loadClass("Runaway$Loaded").getConstructor().newInstance()).run();
        }
    }

    static void updateMap(long turns) {
        for (long i = 0; i < turns; i++) {
            int key = (int) (i * 31 % KEYS);
            SHARED.merge(key, 1L, (a, b) -> a + b);
            if (i % 7 == 0) SHARED.remove(key);
            SHARED.computeIfAbsent(key, k -> 1L);
        }
    }

    static synchronized void holdLocks(long turns) {
        synchronized (MONITOR) {
            LOCK.lock();
            try {
                count(turns);
            } finally {
                LOCK.unlock();
                cleanUps++;
            }
        }
    }

    /** Is cancelled in the frame that holds the locks, one of which the optimiser removes with its object. */
    static void spinHoldingLocks(long turns) {
        long[] counts = new long[2];
        synchronized (MONITOR) {
            synchronized (counts) {
                try {
                    for (long i = 0; i < turns; i++) {
                        counts[0]++;
                        counts[1] += 2;
                    }
                } finally {
                    if (counts[1] != 2 * counts[0]) sawTornState = true;
                }
            }
        }
    }

    /** The loop is the library's, and the application's part is small enough to be inlined into it. */
    static void stream(long turns) {
        Stream.generate(() -> "x").limit(turns).forEach(text -> sink++);
    }

    /** Nearly all the time is the library's. */
    static void sort(long turns) {
        int[] numbers = new int[2000];
        Stream.generate(() -> numbers).limit(turns / 100).forEach(each -> {
            for (int i = 0; i < 8; i++) each[i * 200] = (int) sink++ * 0x9E3779B9;
            Arrays.sort(each);
        });
    }

    static Object instantiate(byte[] classFile) throws Exception {
        return new ClassLoader() {
            Class<?> define() {
                return defineClass(null, classFile, 0, classFile.length);
            }
        }.define().getConstructor().newInstance();
    }

    static int swallowAndReturn() {
        try {
            count(Long.MAX_VALUE);
        } catch (Throwable swallowed) {
            return 1;
        }
        return 2;
    }

    static boolean locksAreFree() {
        synchronized (Runaway.class) {
            synchronized (MONITOR) {
                return !LOCK.isLocked();
            }
        }
    }

    static boolean mapIsSound() {
        for (int key = 0; key < KEYS; key++) SHARED.compute(key, (k, old) -> (long) k);
        long sum = 0;
        for (Map.Entry<Integer, Long> each : SHARED.entrySet()) sum += each.getValue();
        return SHARED.size() == KEYS && sum == KEYS * (KEYS - 1L) / 2;
    }
}
