// Loops that the optimiser runs in vectors or unrolls, at every short length, overlap and way of failing.
// @options -Xbatch
package compiler;

import static support.Report.show;

import java.util.Arrays;
import java.util.Random;

public class VectorLoops {
    /** Arrays of every type, with extreme values among random ones. */
    static final class Data {
        final byte[] b;
        final char[] c;
        final short[] s;
        final int[] i;
        final long[] l;
        final float[] f;
        final double[] d;

        Data(int length, long seed) {
            b = new byte[length];
            c = new char[length];
            s = new short[length];
            i = new int[length];
            l = new long[length];
            f = new float[length];
            d = new double[length];
            Random random = new Random(seed);
            double[] odd = {0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.MIN_VALUE, -1e300};
            for (int k = 0; k < length; k++) {
                long bits = k % 13 == 5 ? Long.MIN_VALUE : k % 13 == 9 ? Long.MAX_VALUE : random.nextLong();
                b[k] = (byte) (bits >> 56);
                c[k] = (char) (bits >> 48);
                s[k] = (short) (bits >> 48);
                i[k] = (int) (bits >> 32);
                l[k] = bits;
                d[k] = k % 17 == 16 ? odd[random.nextInt(odd.length)] : random.nextDouble() * 200 - 100;
                f[k] = (float) d[k];
            }
        }

        int hash() { return Arrays.deepHashCode(new Object[] {b, c, s, i, l, f, d}); }
    }

    interface Loop {
        long run(Data to, Data from, int count, int shift);
    }

    static void check(String name, Loop loop) {
        Data warmTo = new Data(128, 1), warmFrom = new Data(128, 2);
        for (int round = 0; round < 6000; round++) loop.run(warmTo, warmFrom, 64, 1 + (round & 1));

        long hash = 0;
        for (int count = -1; count <= 70; count++) {
            Data to = new Data(80, count);
            hash = hash * 31 + loop.run(to, new Data(80, 99), count, count & 7) + to.hash();
        }
        long overlapping = 0;
        for (int shift = 0; shift <= 34; shift++) {
            Data both = new Data(110, shift);
            overlapping = overlapping * 31 + loop.run(both, both, 70, shift) + both.hash();
        }
        show(name, hash, overlapping, loop.run(LONG_TO, LONG_FROM, LONG_COUNT, 3), LONG_TO.hash());

        for (int[] bad : new int[][] {{81, 0}, {75, 9}, {50, -1}, {Integer.MAX_VALUE, 1}, {40, Integer.MAX_VALUE}}) {
            Data to = new Data(80, 3);
            try {
                show("  completed", loop.run(to, new Data(80, 4), bad[0], bad[1]), to.hash());
            } catch (ArrayIndexOutOfBoundsException e) {
                show("  threw", to.hash());
            }
        }
    }

    /** More turns than run between two polls. */
    static final int LONG_COUNT = 2 * 65536 + 37;
    static final Data LONG_TO = new Data(LONG_COUNT + 8, 5), LONG_FROM = new Data(LONG_COUNT + 8, 6);

    static void narrowElements() {
        check("fill bytes", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.b[k + m] = (byte) (m * 37); return 0; });
        check("copy bytes", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.b[k + m] = u.b[k]; return 0; });
        check("mix bytes", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.b[k] ^= u.b[k + m] - 3; return 0; });
        check("shift bytes", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.b[k] = (byte) (u.b[k] >>> m); return 0; });
        check("inflate", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.c[k] = (char) (u.b[k + m] & 255); return 0; });
        check("compress", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.b[m++] = (byte) u.c[k]; return m; });
        check("scale shorts", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.s[k + m] *= -u.s[k] + m; return 0; });
        check("halve chars", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.c[k] += u.s[k] >> 1; return 0; });
        check("narrow ints", (t, u, n, m) -> {
            for (int k = 0; k < n; k++) t.i[k] = (byte) u.i[k] + (char) u.i[k] * (short) u.i[k];
            return 0;
        });
        check("bytes beside longs", (t, u, n, m) -> {
            for (int k = 0; k < n; k++) t.l[k] += t.b[k] += u.s[k];
            return 0;
        });
    }

    static void wideElements() {
        check("count", (t, u, n, m) -> { for (int k = m; k <= n; k++) t.i[k] = k * k - m; return 0; });
        check("clamp", (t, u, n, m) -> {
            for (int k = 0; k < n; k++) t.i[k + m] = Math.max(m, Math.min(Math.abs(u.i[k]), 1 << 30));
            return 0;
        });
        check("shift ints", (t, u, n, m) -> {
            for (int k = 0; k < n; k++) t.i[k] = t.i[k] << u.i[k] ^ u.i[k] >> m + 30 ^ u.i[k] >>> 33;
            return 0;
        });
        check("shift longs", (t, u, n, m) -> {
            for (int k = 0; k < n; k++) t.l[k + m] -= u.l[k] << m + 60 | u.l[k] >>> 65;
            return 0;
        });
        check("neighbours", (t, u, n, m) -> { for (int k = 1; k < n; k++) t.i[k] = u.i[k - 1] + u.i[k + 1]; return 0; });
        check("store, then load", (t, u, n, m) -> {
            for (int k = 0; k < n; k++) {
                t.i[k] = m;
                t.l[k] = u.i[k + m];
            }
            return 0;
        });
        check("floats", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.f[k + m] = -u.f[k] / m + u.i[k]; return 0; });
        check("doubles", (t, u, n, m) -> {
            for (int k = 0; k < n; k++) t.d[k + m] += Math.sqrt(Math.abs(u.d[k])) * (m + 0.5);
            return 0;
        });
        check("scale by an element", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.d[k] += u.d[m] * 0.25; return 0; });
        check("casts", (t, u, n, m) -> { for (int k = 0; k < n; k++) t.f[k] = (float) (u.f[k] * 0.1 - k); return 0; });
    }

    static void reductions() {
        check("int sum", (t, u, n, m) -> { int r = m; for (int k = 0; k < n; k++) r += t.i[k] * u.b[k]; return r; });
        check("long sum", (t, u, n, m) -> { long r = m; for (int k = 0; k < n; k++) r -= u.i[k]; return r; });
        check("and", (t, u, n, m) -> { int r = ~m; for (int k = 0; k < n; k++) r &= ~(1 << u.i[k]); return r; });
        check("or", (t, u, n, m) -> { int r = m; for (int k = 0; k < n; k++) r |= 1 << u.c[k]; return r; });
        check("xor", (t, u, n, m) -> { long r = m; for (int k = 0; k < n; k++) r ^= u.l[k + m]; return r; });
        check("minimum", (t, u, n, m) -> { int r = m; for (int k = 0; k < n; k++) r = Math.min(r, t.s[k]); return r; });
        check("maximum", (t, u, n, m) -> {
            long r = -m;
            for (int k = 0; k < n; k++) r = Math.max(t.l[k] ^ u.l[k], r);
            return r;
        });
        check("float sum", (t, u, n, m) -> {
            float r = m;
            for (int k = 0; k < n; k++) r += u.i[k];
            return Float.floatToIntBits(r);
        });
        check("running sum", (t, u, n, m) -> { int r = 0; for (int k = 0; k < n; k++) t.i[k] = r += u.i[k]; return r; });
    }

    static void unrolled() {
        check("hash", (t, u, n, m) -> { int r = 0; for (int k = 0; k < n; k++) r = r * 31 + u.b[k + m]; return r; });
        check("down by 3", (t, u, n, m) -> { for (int k = n; k >= m; k -= 3) t.i[k] += t.i[k + 1]; return 0; });
        check("tested last", (t, u, n, m) -> { int k = 0; do t.i[k] *= t.i[k + 1]; while (++k < n); return k; });
        check("search", (t, u, n, m) -> {
            int k = 0;
            while (k < n && t.i[k] != t.i[58 + (m & 7)]) k++;
            return k;
        });
        check("skip", (t, u, n, m) -> {
            for (int k = 0; k < n; k++) {
                if (u.b[k] < 0) continue;
                t.b[k + m]++;
            }
            return 0;
        });
        check("to the greatest int", (t, u, n, m) -> {
            long r = 0;
            for (int k = Integer.MAX_VALUE - (n & 127); k <= Integer.MAX_VALUE && k > 0; k += 2) r = r * 3 + k;
            return r;
        });
        check("from the least int", (t, u, n, m) -> {
            long r = 0;
            for (int k = Integer.MIN_VALUE; k < Integer.MIN_VALUE + (n & 127); k++) r = r * 3 + k;
            return r;
        });
    }

    public static void main(String[] args) {
        narrowElements();
        wideElements();
        reductions();
        unrolled();
    }
}
