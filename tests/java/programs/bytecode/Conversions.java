// All fifteen conversions, at the values where they saturate, round or change sign.
// @stress
package bytecode;

import static support.Report.show;

public class Conversions {
    public static void main(String[] args) {
        for (int i : new int[] {0, -1, 127, 128, 255, 256, 32767, 32768, 65535, 65536, 16777217, 1 << 31, ~(1 << 31)}) {
            show("int " + i, (byte) i, (short) i, (int) (char) i, (long) i, (float) i, (double) i);
        }
        long roundsTwiceThroughDouble = (1L << 60) + (1L << 36) + 1;
        long[] longs = {
            0, -1, 1L << 31, 1L << 32, (1L << 53) + 1, roundsTwiceThroughDouble, Long.MIN_VALUE, Long.MAX_VALUE,
        };
        for (long l : longs) show("long " + l, (int) l, (long) (int) l, (byte) l, (float) l, (double) l);
        double[] doubles = {
            0, -0.0, 0.5, -0.99, 1.5, -2.5, 300.7, 2147483647.5, 2147483648.0, -2147483648.5, -2147483649.0, 0x1p63,
            -0x1p63, -0x1.1p63, 1e19, 1e39, 1e-46, 1e-40, 1 + 0x1p-24, Double.NaN, 1 / 0.0, -1 / 0.0,
        };
        for (double d : doubles) {
            float f = (float) d;
            show("double " + d, (int) d, (long) d, f, (byte) d, (short) d, (int) (char) d);
            show("  as float", (int) f, (long) f, (double) f, Float.floatToIntBits(f), Double.doubleToLongBits(d));
        }
        compoundAssignmentsNarrow((byte) 100, (short) 30000, 'x');
        show("NaN payloads", Float.floatToRawIntBits(Float.intBitsToFloat(0x7fc01234)),
            Double.doubleToRawLongBits(Double.longBitsToDouble(0xfff8000000001234L)));
    }

    static void compoundAssignmentsNarrow(byte b, short s, char c) {
        show("compound", b += 100, b >>>= 1, b *= 1.9, s += s, s >>>= 10, (int) (c -= 200), (int) ++c);
    }
}
