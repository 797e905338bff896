import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** Draws the Mandelbrot set with records, lambdas and a parallel stream. */
public class Mandelbrot {
    static final int COLUMNS = 78;
    static final int ROWS = 25;
    static final int PATIENCE = 2_000;
    static final String SHADES = " .,:;-=+*%#";

    record Complex(double re, double im) {
        Complex squarePlus(Complex c) {
            return new Complex(re * re - im * im + c.re, 2 * re * im + c.im);
        }

        boolean hasEscaped() {
            return re * re + im * im > 4;
        }
    }

    static char shade(Complex c) {
        Complex z = c;
        for (int steps = 0; steps < PATIENCE; steps++) {
            if (z.hasEscaped()) return SHADES.charAt(Math.min(steps / 3, SHADES.length() - 1));
            z = z.squarePlus(c);
        }
        return '@';
    }

    static String row(int y) {
        return IntStream.range(0, COLUMNS)
            .mapToObj(x -> new Complex(2.8 * x / COLUMNS - 2.1, 2.3 * (y - ROWS / 2) / ROWS))
            .map(c -> String.valueOf(shade(c)))
            .collect(joining())
            .stripTrailing();
    }

    public static void main(String[] args) {
        IntStream.range(0, ROWS).parallel().mapToObj(Mandelbrot::row).forEachOrdered(System.out::println);
        System.out.printf("Drawn by Java %d on %s.%n", Runtime.version().feature(), System.getProperty("java.vm.vendor"));
    }
}
