// Every double operator on every pair of edge values: signed zeros, infinities, NaN, subnormals, rounding.
package bytecode;

import java.util.Arrays;

public class DoubleArithmetic {
    static final double[] EDGES = {
        0.0, -0.0, 1, -1, 2, 0.1, -2.5, 3, 9007199254740992.0, 1e300, -1e-300, Double.MIN_VALUE, Double.MIN_NORMAL,
        Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN,
    };

    public static void main(String[] args) {
        for (double a : EDGES) {
            for (double b : EDGES) {
                print(a + " with " + b + ", order " + order(a, b) + " " + negatedOrder(a, b),
                    a + b, a - b, a * b, a / b, a % b, a * b + a, Math.min(a, b), Math.max(a, b));
            }
            print(a + " alone", -a, 0 - a, a + 0, a * 0, a * 1, a / 2, a / 3, a - a, a % 1, Math.abs(a));
        }
    }

    static int order(double a, double b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a >= b ? 16 : 0)
            | (a > b ? 32 : 0);
    }

    /** With NaN these are not the opposite comparisons: javac picks the other compare instruction. */
    static int negatedOrder(double a, double b) {
        return (!(a < b) ? 1 : 0) | (!(a <= b) ? 2 : 0) | (!(a >= b) ? 4 : 0) | (!(a > b) ? 8 : 0);
    }

    static void print(String label, double... values) {
        System.out.println(label + ": " + Arrays.toString(values));
    }
}
