// Math's functions and BigInteger's loops. Java leaves the last bit of the former open, but it must not vary by tier.
// @options -Xbatch
package hot;

import static support.Report.show;
import static support.Rounds.repeat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;

public class NumberPrimitives {
    static final double[] SPECIAL = {
        0.0, -0.0, 1, -1, 2, -2, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

    static double[] functions(double x) {
        return new double[] {
            Math.sin(x), Math.cos(x), Math.tan(x), Math.exp(x), Math.log(x), Math.log10(x), Math.pow(x, 1.7)};
    }

    static double[] strictFunctions(double x) {
        return new double[] {StrictMath.sin(x), StrictMath.cos(x), StrictMath.tan(x), StrictMath.exp(x),
            StrictMath.log(x), StrictMath.log10(x), StrictMath.pow(x, 1.7)};
    }

    public static void main(String[] arguments) throws Exception {
        double[] inputs = new Random(3).doubles(500).map(x -> Math.scalb(x, (int) (x * 1e6) % 70 - 20)).toArray();
        double[][] first = Arrays.stream(inputs).mapToObj(NumberPrimitives::functions).toArray(double[][]::new);
        int distant = 0;
        for (int i = 0; i < inputs.length; i++) {
            double[] strict = strictFunctions(inputs[i]);
            for (int f = 0; f < strict.length; f++) {
                if (Math.abs(strict[f] - first[i][f]) > 2 * Math.ulp(strict[f])) distant++;
            }
        }
        show("far from StrictMath", distant);
        repeat("same bits", 200, seen -> {
            for (int i = 0; i < inputs.length; i++) seen.add(Arrays.equals(first[i], functions(inputs[i])));
        });
        repeat("exact cases", 1000, seen -> {
            for (double x : SPECIAL) {
                for (double y : SPECIAL) seen.add(Double.doubleToLongBits(Math.pow(x, y)));
                if (x == 0 || !Double.isFinite(x)) seen.add(Arrays.hashCode(functions(x)));
            }
            for (int n = 0; n <= 22; n++) {
                seen.add(Double.doubleToLongBits(Math.pow(-3, n)));
                seen.add(Double.doubleToLongBits(Math.log10(Math.pow(10, n))));
            }
        });
        double[] operands = {0.0, -0.0, 1, 3, -7, 7.5, 1e9 + 7, 0x1p53 + 2, 0x1p62 - 512, 0x1p62, 0x1p63, Double.NaN};
        repeat("remainders", 1000, seen -> {
            for (double x : operands) {
                for (double y : operands) {
                    seen.add(Double.doubleToLongBits(x % y));
                    seen.add(Float.floatToIntBits((float) x % (float) y));
                }
            }
        });
        repeat("big integers", 3, seen -> {
            Random random = new Random(9);
            for (int bits : new int[] {31, 64, 65, 96, 640, 1024, 1055, 4096, 9000}) {
                BigInteger ones = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
                for (BigInteger modulus : new BigInteger[] {ones, new BigInteger(bits, random).setBit(0).setBit(9)}) {
                    BigInteger number = new BigInteger(bits, random);
                    seen.add(number.multiply(modulus).hashCode() + 31L * modulus.pow(2).hashCode());
                    seen.add(number.modPow(new BigInteger(90, random), modulus).hashCode());
                    seen.add(modulus.subtract(BigInteger.ONE).modPow(BigInteger.valueOf(65537), modulus).hashCode());
                }
            }
        });
    }
}
