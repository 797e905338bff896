// What optimised code does itself, in place of the runtime or the library's bytecode.
// @options -Xbatch
package compiler;

import static support.Report.attempt;
import static support.Report.classify;
import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;

public class ExpandedCalls {
    static final int HOT = 10_000;

    static class Asker {
        static Class<?> own() { return MethodHandles.lookup().lookupClass(); }

        static Object through(Method lookup) throws Exception {
            return ((MethodHandles.Lookup) lookup.invoke(null)).lookupClass();
        }

        static Object read(Field field, Object holder) throws Exception { return field.get(holder); }
    }

    static void callers() throws Exception {
        Method lookup = MethodHandles.class.getMethod("lookup");
        Field open = Integer.class.getField("MAX_VALUE");
        int wrong = 0;
        for (int i = 0; i < HOT; i++) {
            if (Asker.own() != Asker.class || MethodHandles.lookup().lookupClass() != ExpandedCalls.class) wrong++;
            if (Asker.through(lookup) != Asker.class || !Asker.read(open, null).equals(Integer.MAX_VALUE)) wrong++;
        }
        show("wrong callers", wrong);
        classify("closed field", () -> Asker.read(Integer.class.getDeclaredField("value"), 1));
    }

    static long product(long left, long right) { return Math.multiplyExact(left, right); }

    static void products() {
        long[][] pairs = {{1L << 31, 1L << 31}, {-1L << 32, 1L << 31}, {Long.MIN_VALUE, 1}, {0, Long.MIN_VALUE},
            {1L << 32, 1L << 31}, {Long.MIN_VALUE, -1}, {1L << 32, 1L << 32}, {3, Long.MAX_VALUE}};
        long sum = 0;
        for (int i = 0; i < HOT; i++) sum += product(i - 5000, 1L << (i & 31));
        show("products", sum);
        for (long[] pair : pairs) attempt("product", () -> product(pair[0], pair[1]));
    }

    static Object[] grids(int length) {
        return new Object[] {new int[3][length], new String[2][2][length], new long[2][1][], new byte[0][length]};
    }

    static void arrays() {
        int shared = 0;
        for (int i = 0; i < HOT; i++) {
            int[][] rows = (int[][]) grids(i & 3)[0];
            if (rows[0] == rows[1] || rows[2].length != (i & 3)) shared++;
        }
        show("wrong rows", shared, Arrays.deepToString(grids(2)));
        show("classes", ((Object[][]) grids(1)[1])[1].getClass(), ((Object[][]) grids(1)[1])[1][1].getClass());
        attempt("negative", () -> grids(-2));
    }

    static void digests() throws Exception {
        byte[] bytes = new byte[1 << 12];
        new Random(3).nextBytes(bytes);
        for (String name : new String[] {"SHA-1", "SHA-224", "SHA-256"}) {
            MessageDigest digest = MessageDigest.getInstance(name);
            for (int i = 0; i < 150; i++) {
                digest.update(bytes, i, bytes.length - 2 * i);
                digest.update(i % 2 == 0 ? digest.digest() : ((MessageDigest) digest.clone()).digest());
            }
            show(name, HexFormat.of().formatHex(digest.digest()));
        }
    }

    public static void main(String[] args) throws Exception {
        callers();
        products();
        arrays();
        digests();
    }
}
