// Every invoke and return instruction, with more arguments than a processor has registers.
// @stress
package bytecode;

import static support.Report.show;

public class Calls {
    interface Named {
        String name();

        default String greeting() { return prefix() + name() + suffix(); }

        private String prefix() { return "<"; }

        static String suffix() { return ">"; }
    }

    static class Animal implements Named {
        final String seenByConstructor = name();

        public String name() { return "animal"; }

        Object covariant() { return "object"; }
    }

    static class Dog extends Animal {
        String breed = "collie";

        @Override public String name() { return breed + " " + super.name(); }

        @Override String covariant() { return "string"; }
    }

    String mixed(byte a, long b, float c, Object d, double e, char f, int g, long h, double i, short j, boolean k,
            float l, String m, double n, long o, float p, double q, int r, double s, float t, Object u) {
        return "" + a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r + s + t + u;
    }

    static long rotate(int depth, long a, int b, double c) {
        return depth == 0 ? a * 10_000 + b * 100 + (long) c : rotate(depth - 1, b, (int) c, a);
    }

    static int ackermann(int m, int n) {
        return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
    }

    static byte asByte(int value) { return (byte) value; }

    static char asChar(int value) { return (char) value; }

    static synchronized float half(float value) { return value / 2; }

    static long clobbersItsArgument(long value) { return value *= 2; }

    public static void main(String[] args) {
        Animal dog = new Dog();
        Named named = dog;
        show("dispatch", dog.name(), named.greeting(), dog.seenByConstructor, dog.covariant(), new Animal().greeting());
        show("Object's methods", named.equals(dog), new int[0].equals(null), named.getClass());
        show("mixed", new Calls().mixed((byte) -1, 2, 3, "d", 5, 'f', 7, -8, 9,
            (short) -10, true, 12, "m", 14, 1L << 40, 16, 17, 18, 19, 20, null));
        show("recursion", rotate(4, 1, 2, 3), ackermann(2, 30));
        long kept = 21;
        show("results", asByte(200) + 0, asChar(-1) + 0, half(3), clobbersItsArgument(kept) + kept);
    }
}
