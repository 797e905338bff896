import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Takes all the native memory that `ulimit -v` allows, and then has collections do each of their jobs. */
public class NoNativeMemory extends ClassLoader {
    public static class Disposable {}

    private static final long[] blocks = new long[500_000];
    private static final List<Object> classes = new ArrayList<>();
    private static sun.misc.Unsafe unsafe;
    private static int blockCount;
    private static Object kept;

    private static void takeBlocks(long largest, int most) {
        for (long size = largest; size >= 8; size /= 2) {
            try {
                for (; blockCount < most; blockCount++) blocks[blockCount] = unsafe.allocateMemory(size);
            } catch (OutOfMemoryError expected) {
                // Smaller blocks may still fit.
            }
        }
    }

    private static void freeBlocks() {
        while (blockCount > 0) unsafe.freeMemory(blocks[--blockCount]);
    }

    /** Unloads every other class, clears many references, and frees large arrays. Returns whether all that happened. */
    private static boolean collect(int firstClass) {
        WeakReference<Object> unloaded = new WeakReference<>(classes.get(firstClass));
        for (int index = firstClass; index < classes.size(); index += 2) classes.set(index, null);
        WeakReference<?>[] references = new WeakReference<?>[300_000];
        for (int index = 0; index < references.length; index++) references[index] = new WeakReference<>(new Object());
        for (int count = 0; count < 500; count++) kept = new byte[200_000 + 1000 * count];
        System.gc();
        return unloaded.get() == null && references[references.length - 1].get() == null;
    }

    public static void main(String[] arguments) throws Exception {
        Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = (sun.misc.Unsafe) field.get(null);
        try (InputStream in = NoNativeMemory.class.getResourceAsStream("NoNativeMemory$Disposable.class")) {
            byte[] bytes = in.readAllBytes();
            while (classes.size() < 6000) classes.add(new NoNativeMemory().defineClass(null, bytes, 0, bytes.length));
        }

        // A method's first call takes native memory, so the first round has it.
        for (int round = 0; round < 2; round++) {
            takeBlocks(round == 0 ? 1L << 40 : 1 << 26, round == 0 ? 1 : blocks.length);
            try {
                if (!collect(round)) throw new AssertionError("something survived");
            } finally {
                freeBlocks();
            }
        }
    }
}
