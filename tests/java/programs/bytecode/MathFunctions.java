// Library methods that a VM may replace with its own instructions must keep their exact results.
package bytecode;

import static support.Report.attempt;
import static support.Report.show;

public class MathFunctions {
    /** Both are within an ulp of the exact result. */
    static boolean agree(double one, double other) {
        return Math.abs(one - other) <= 2 * Math.ulp(other);
    }

    /** Angles that lie unusually close to a multiple of pi/2, and their doubles, which do too. */
    static void hardAngles() {
        for (double hard : new double[] {Math.PI / 2, 45.553093477052, 115689413.36222704, 6381956970095103.0 * 0x1p797}) {
            for (double angle : new double[] {hard, -hard, 2 * hard, 4 * hard}) {
                show("angle " + angle, agree(Math.sin(angle), StrictMath.sin(angle)),
                    agree(Math.cos(angle), StrictMath.cos(angle)), agree(Math.tan(angle), StrictMath.tan(angle)));
            }
        }
    }

    static void powers() {
        double signalling = Double.longBitsToDouble(0x7ff0000000000001L);
        double[] special = {0, -0.0, 0.5, 1, -1, 2, -3, 4, 1 / 0.0, -1 / 0.0, Double.NaN, signalling};
        for (double base : special) {
            float[] results = new float[special.length];
            for (int i = 0; i < results.length; i++) results[i] = (float) Math.pow(base, special[i]);
            show("powers of " + base, results);
        }
        int unlike = 0;
        for (double base = 0.1; base < 1e4; base += 0.3) {
            if (Math.pow(base, 0.5) != Math.sqrt(base) || Math.pow(base, 2) != base * base) unlike++;
        }
        show("roots and squares that differ", unlike);
    }

    public static void main(String[] args) {
        hardAngles();
        powers();
        for (double d : new double[] {0, -0.0, 0.5, -0.5, 1.5, 2.5, -7.25, 1e15, 1e300, 1 / 0.0, Double.NaN}) {
            show("exact " + d, Math.sqrt(d), Math.floor(d), Math.ceil(d), Math.rint(d), Math.round(d), Math.signum(d),
                Math.copySign(3, d == d ? d : 1), Math.fma(d, 0.1, -1), Math.round((float) d));
            show("  strict", StrictMath.sin(d), StrictMath.cos(d), StrictMath.tan(d), StrictMath.log(d),
                StrictMath.exp(d), StrictMath.pow(d, 1.5), StrictMath.atan2(d, 2), StrictMath.cbrt(d));
            show("  to float precision", (float) Math.sin(d), (float) Math.log(d), (float) Math.exp(d),
                (float) Math.pow(d, 2), (float) Math.log10(d));
        }
        for (long l : new long[] {0, 1, -1, 0x80, 1L << 31, 1L << 32, 0x0123456789abcdefL, Long.MIN_VALUE}) {
            int i = (int) l;
            show("int bits " + i, Integer.bitCount(i), Integer.numberOfLeadingZeros(i), Integer.reverseBytes(i),
                Integer.numberOfTrailingZeros(i), Integer.rotateLeft(i, 37), Math.abs(i), Math.min(i, 1),
                Short.reverseBytes((short) i), Integer.divideUnsigned(i, 7), Math.floorMod(i, -7));
            show("long bits " + l, Long.bitCount(l), Long.numberOfLeadingZeros(l), Long.numberOfTrailingZeros(l),
                Long.reverseBytes(l), Long.rotateRight(l, 9), Math.abs(l), Math.max(l, 1), Math.multiplyHigh(l, -l));
            attempt("  addExact", () -> Math.addExact(i, i));
            attempt("  multiplyExact", () -> Math.multiplyExact(l, l));
            attempt("  negateExact", () -> Math.negateExact(l));
        }
    }
}
