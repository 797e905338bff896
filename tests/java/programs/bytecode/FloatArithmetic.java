// Every float operator on every pair of edge values: signed zeros, infinities, NaN, subnormals, rounding.
package bytecode;

import java.util.Arrays;

public class FloatArithmetic {
    static final float[] EDGES = {
        0.0f, -0.0f, 1, -1, 2, 0.1f, -2.5f, 3, 16777216f, 1e30f, -1e-30f, Float.MIN_VALUE, Float.MIN_NORMAL,
        Float.MAX_VALUE, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN,
    };

    public static void main(String[] args) {
        for (float a : EDGES) {
            for (float b : EDGES) {
                print(a + " with " + b + ", order " + order(a, b) + " " + negatedOrder(a, b),
                    a + b, a - b, a * b, a / b, a % b, a * b + a, Math.min(a, b), Math.max(a, b));
            }
            print(a + " alone", -a, 0 - a, a + 0, a * 0, a * 1, a / 2, a / 3, a - a, a % 1, Math.abs(a));
        }
    }

    static int order(float a, float b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a >= b ? 16 : 0)
            | (a > b ? 32 : 0);
    }

    /** With NaN these are not the opposite comparisons: javac picks the other compare instruction. */
    static int negatedOrder(float a, float b) {
        return (!(a < b) ? 1 : 0) | (!(a <= b) ? 2 : 0) | (!(a >= b) ? 4 : 0) | (!(a > b) ? 8 : 0);
    }

    static void print(String label, float... values) {
        System.out.println(label + ": " + Arrays.toString(values));
    }
}
