// Library methods that a VM may replace with its own instructions must keep their exact results.
package bytecode;

import static support.Report.attempt;
import static support.Report.show;

public class MathFunctions {
    public static void main(String[] args) {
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
