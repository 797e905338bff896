import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import jdk.internal.misc.Unsafe;

/** Allocates in each way, on lines that a test knows, and reads a referent in each way. */
public class Origins {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
    static final long REFERENT = UNSAFE.objectFieldOffset(Reference.class, "referent");
    static volatile Object sink;
    Object field;

    static void allocate(int i) {
        sink = new Origins();
        sink = new int[i & 63];
        sink = new Object[2][3];
        sink = new byte[1 + (i & 1)][0];
        sink = Long.valueOf(1000L + i);
    }

    /** Optimised code has no object here, until the branch is first taken. */
    static void allocateLate(int i) {
        Origins late = new Origins();
        if (i == 99_999) sink = late;
    }

    static boolean read(Reference<Object> weak, Origins strong, long offset) {
        Object expected = UNSAFE.getReference(strong, offset);
        return weak.get() == expected && UNSAFE.getReference(weak, REFERENT) == expected && weak.refersTo(expected);
    }

    public static void main(String[] arguments) {
        for (int i = 0; i < 100_000; i++) allocate(i);
        for (int i = 0; i < 100_000; i++) allocateLate(i);
        Origins strong = (Origins) sink;
        long offset = UNSAFE.objectFieldOffset(Origins.class, "field");
        Reference<Object> weak = new WeakReference<>(strong.field = "a text".toCharArray());
        int agreed = 0;
        for (int i = 0; i < 1_000_000; i++) {
            if (i % 64 == 0) sink = new byte[4096];
            if (read(weak, strong, offset)) agreed++;
        }
        System.out.println(agreed);
    }
}
