// Every int operator on every pair of edge values, and with constant operands, which compilers treat apart.
package bytecode;

public class IntArithmetic {
    static final int[] EDGES = {
        0, 1, -1, 2, -3, 7, 31, 32, 33, 63, 64, -128, 255, Integer.MAX_VALUE, Integer.MIN_VALUE,
        0x12345678, -0x789abcdf, 46341, 65536,
    };

    public static void main(String[] args) {
        for (int a : EDGES) {
            for (int b : EDGES) {
                print(a + " with " + b, a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, order(a, b));
                divide(a, b);
            }
            withConstants(a);
        }
    }

    static void divide(int a, int b) {
        try {
            print("  quotient", a / b);
        } catch (ArithmeticException e) {
            System.out.println("  quotient: " + e.getMessage());
        }
        try {
            print("  remainder", a % b);
        } catch (ArithmeticException e) {
            System.out.println("  remainder: " + e.getMessage());
        }
    }

    static void withConstants(int a) {
        print(a + " unary", -a, ~a, a + 1, a - 128, 5 - a, a + 0x7fffff00, a & 0x7fffff00, a | -256, a ^ 255);
        print("  times", a * 0, a * -1, a * 2, a * 3, a * 9, a * 1024, a * -7, a * 0x7fffff00);
        print("  over", a / 1, a / -1, a / 2, a / -4, a / 3, a / 7, a / -10, a / 1024, a / Integer.MIN_VALUE);
        print("  modulo", a % 1, a % -1, a % 2, a % -4, a % 3, a % 7, a % -10, a % 1024, a % Integer.MIN_VALUE);
        print("  shifted", a << 0, a << 1, a << 32, a << 65, a >> 31, a >> 63, a >> -1, a >>> 1, a >>> 32, a >>> -1);
        print("  signs", (a < 0 ? 1 : 0), (a <= 0 ? 1 : 0), (a == 0 ? 1 : 0), (a > 0 ? 1 : 0), (a >= 0 ? 1 : 0));
        print("  stepped", a++, ++a, a += 127, a -= 128, a += 32767, a -= 32768, a += 100000, a - a--, a + (a = 3) + a);
    }

    /** One bit for each comparison that holds. */
    static int order(int a, int b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a >= b ? 16 : 0)
            | (a > b ? 32 : 0);
    }

    static void print(String label, int... values) {
        System.out.println(label + ": " + java.util.Arrays.toString(values));
    }
}
