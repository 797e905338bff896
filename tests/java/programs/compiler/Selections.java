// Branches that go either way and only choose a number, which optimised code computes without them.
// @options -Xbatch
package compiler;

import static support.Report.show;

import java.util.Random;
import java.util.function.LongBinaryOperator;

public class Selections {
    static final long[] EDGES = {0, 1, -1, 2, 500, -500, Integer.MIN_VALUE, Integer.MAX_VALUE, 1L << 32, Long.MIN_VALUE,
        Long.MAX_VALUE};
    static final double[] REALS = {0.0, -0.0, 1.5, -1.5, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE};
    static final int[] SORTED = new Random(1).ints(100).sorted().toArray();

    static double real(long bits) { return REALS[(int) bits & 7]; }

    static long search(long key, long unused) {
        int low = 0;
        for (int high = SORTED.length; low < high;) {
            int middle = (low + high) >>> 1;
            if (SORTED[middle] < (int) key) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    static long swapInLoop(long left, long right) {
        for (int bit = 0; bit < 6; bit++) {
            if ((left >> bit & 1) != 0) {
                long kept = left;
                left = right;
                right = kept;
            }
        }
        return left * 3 + right;
    }

    static long magnitudes(long seed, long step) {
        int[] numbers = new int[24];
        for (int i = 0; i < numbers.length; i++) numbers[i] = (int) (seed + i * step);
        int sum = 0;
        for (int each : numbers) sum += each < 0 ? -each : each;
        return sum;
    }

    static void check(String label, LongBinaryOperator tested) {
        Random random = new Random(7);
        long digest = 0;
        for (int i = 0; i < 12_000; i++) digest = digest * 31 + tested.applyAsLong(random.nextLong(), random.nextLong());
        long atEdges = 0;
        for (long left : EDGES) {
            for (long right : EDGES) atEdges = atEdges * 31 + tested.applyAsLong(left, right);
        }
        show(label, digest, atEdges);
    }

    public static void main(String[] args) {
        check("one arm", (a, b) -> (int) a >= 128 ? (int) b + (int) a : (int) b);
        check("long by int", (a, b) -> (a & 1) == 0 ? b >> 1 : 3 * b + 1);
        check("int by long", (a, b) -> a <= b ? (byte) a : (int) b ^ 0xEDB88320);
        check("constants", (a, b) -> 5 < (int) a ? 0 : 1L << 40);
        check("nested", (a, b) -> (int) a < -1 << 29 ? -500 : (int) a > 1 << 29 ? 500 : (int) b);
        check("magnitude", (a, b) -> (a < 0 ? -a : a) + ((int) b > 0 ? (int) b : -(int) b));
        check("negated magnitude", (a, b) -> (a < 0 ? a : -a) + (0 <= (int) b ? -(int) b : (int) b));
        check("another's sign", (a, b) -> a < 0 ? -b : b);
        check("less, with NaN", (a, b) -> real(a) < real(b) ? a + 1 : b);
        check("not greater, with NaN", (a, b) -> !((float) real(a) >= (float) real(b)) ? a : b - 1);
        check("equal, with NaN", (a, b) -> real(a & 5) == real(b & 1) ? a : b);
        check("division stays guarded", (a, b) -> (b & 1) != 0 ? a / (b & 1) : a - 1);
        check("halved only if positive", (a, b) -> (int) a >= 0 ? (int) a / 4 : (int) a / 4 + 1);
        check("index", (a, b) -> SORTED[(a & 255) < 100 ? (int) a & 255 : 7]);
        check("two results", Selections::search);
        check("swap", Selections::swapInLoop);
        check("magnitudes", Selections::magnitudes);
        check("double minimum", (a, b) -> Double.doubleToLongBits(Math.min(real(a), real(b))) % 1_000_003);
        check("double maximum", (a, b) -> Double.doubleToLongBits(Math.max(real(a), real(b))) % 1_000_003);
        check("float minimum", (a, b) -> Float.floatToIntBits(Math.min((float) real(a), (float) real(b))) % 1009);
        check("float maximum", (a, b) -> Float.floatToIntBits(Math.max((float) real(a), -0f)) % 1009);
    }
}
