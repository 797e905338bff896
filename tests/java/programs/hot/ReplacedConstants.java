// Static final fields that Unsafe replaces once their readers are hot, as mocking libraries do. Compiled code may go on
// with the old object or see the new one, but must never take the one for the other.
package hot;

import static support.Report.show;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class ReplacedConstants {
    interface Source { int read(); }

    static class Original implements Source {
        int number = 1;

        public int read() { return number; }
    }

    static class Mock implements Source {
        int whereTheNumberWas = 99;

        public int read() { return 2; }
    }

    static final Source MOCKED = new Original();
    static final Source CLEARED = new Original();

    static int readMocked() { return MOCKED.read(); }

    static int readCleared() {
        try {
            return CLEARED.read();
        } catch (NullPointerException e) {
            return 2;
        }
    }

    static void replace(String name, Source replacement) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        Field replaced = ReplacedConstants.class.getDeclaredField(name);
        unsafe.putObject(unsafe.staticFieldBase(replaced), unsafe.staticFieldOffset(replaced), replacement);
    }

    static boolean isOldOrNew(int result) { return result == 1 || result == 2; }

    public static void main(String[] args) throws Exception {
        long sum = 0;
        for (int i = 0; i < 60_000; i++) sum += readMocked() + readCleared();
        show("warm", sum);
        replace("MOCKED", new Mock());
        show("another class", isOldOrNew(readMocked()));
        replace("CLEARED", null);
        show("null", isOldOrNew(readCleared()));
    }
}
