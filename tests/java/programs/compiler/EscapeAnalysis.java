// Methods grow hot while their objects and locks need not exist, then take a path that looks at them.
// @options -Xbatch -XX:CompileCommand=quiet -XX:CompileCommand=exclude,compiler.EscapeAnalysis::check
// @stress
package compiler;

import static support.Report.classify;
import static support.Report.show;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;

public class EscapeAnalysis {
    static final class Cell {
        byte small;
        char letter;
        int number;
        long wide;
        double real;
        Object link;

        synchronized void add(int amount, boolean look) {
            number += amount;
            if (look) show("inside", this, Thread.holdsLock(this));
        }

        synchronized void addTwice(int amount, int step) {
            add(amount, step == 1);
            add(100 / (step - 2), false);
        }

        @Override public String toString() { return small + " " + (int) letter + " " + number + " " + wide + " " + real; }
    }

    interface Path {
        long take(int round, int surprise);
    }

    static final Cell SHARED = new Cell();
    static final List<Integer> NUMBERS = new ArrayList<>(List.of(1, 20, 300, 4000));
    static Object leaked;

    static long fields(int round, int surprise) {
        Cell cell = new Cell();
        cell.small = (byte) round;
        if (surprise == 1) show("half made", cell);
        if ((round & 1) == 0) cell.letter = (char) -round;
        else cell.real = round / 4.0;
        for (int k = 0; k < 5; k++) {
            cell.wide = cell.wide * 1000 + k + cell.small;
            if (surprise == 2 && k == 3) show("in a loop", cell);
        }
        return cell.wide + cell.letter + (long) cell.real;
    }

    static long linked(int round, int surprise) {
        Cell one = new Cell(), other = new Cell();
        one.link = other;
        other.link = one;
        Object[] both = {one, other, SHARED};
        ((Cell) both[1]).number = round;
        if (surprise != 0) show("cycle", ((Cell) one.link).link == one, both[1] == other, both[2] == SHARED, other);
        return other.number + both.length + (one == other ? 1 : 0) + (both[0] instanceof String ? 1 : 0);
    }

    static long locked(int round, int surprise) {
        Cell cell = new Cell();
        try {
            synchronized (cell) {
                cell.addTwice(round, surprise);
            }
        } finally {
            if (surprise != 0) show("after", cell, Thread.holdsLock(cell));
        }
        return cell.number;
    }

    static long nested(int round, int surprise) {
        try {
            SHARED.addTwice(round, surprise);
            SHARED.add(1, false);
        } finally {
            if (surprise != 0) show("after", Thread.holdsLock(SHARED));
        }
        return SHARED.number;
    }

    static long boxes(int round, int surprise) {
        Integer sum = round & 63;
        Long wide = (long) round << 33;
        for (int k = 0; k < 4; k++) {
            sum += k;
            if (surprise != 0 && k == 2) show("boxes", sum, wide, sum == Integer.valueOf((round & 63) + 3));
        }
        return sum + wide;
    }

    static final Integer[] KNOWN = {-129, -128, 0, 127, 128, null};
    static final Long[] KNOWN_LONGS = {5L, 5L + (1L << 32), -128L};

    /** Only the boxes of small numbers are shared. */
    static long comparedBoxes(int round, int surprise) {
        Integer key = (round & 511) - 256;
        Long wide = (round & 7) + ((long) (round & 8) << 29);
        long found = key == Integer.valueOf(round % 300) ? 1000 : 0;
        if (surprise == 1) key = 127;
        for (Integer each : KNOWN) found = found * 2 + (each == key ? 1 : 0);
        for (Long each : KNOWN_LONGS) found = found * 2 + (wide != each ? 1 : 0);
        return found;
    }

    static int total(int... numbers) { return numbers[0] + numbers[1] / numbers[2]; }

    static long library(int round, int surprise) {
        long sum = 0;
        for (int each : NUMBERS) {
            sum += each;
            if (surprise == 1 && each == 20) NUMBERS.set(3, 5);
        }
        long seen = sum;
        IntSupplier captured = () -> total(round, (int) seen, 2 - surprise);
        return Optional.of(captured).map(IntSupplier::getAsInt).orElse(0);
    }

    static long leaksRarely(int round, int surprise) {
        int[] pair = {round, -round};
        Cell cell = new Cell();
        cell.link = pair;
        cell.number = round;
        if (round % 100 == 99 || surprise != 0) {
            leaked = cell;
            pair[1] = 7;
            if (surprise == 2) show("leaked", leaked == cell, cell, Arrays.toString((int[]) ((Cell) leaked).link));
            return ((int[]) ((Cell) leaked).link)[1] + ((Cell) leaked).number;
        }
        return cell.number * 2 + pair[1];
    }

    /** The callee gives up the caller's code, and collects, while the caller's object is only in its frame. */
    static class Shape { int sides(int surprise) { return surprise == 0 ? 3 : Loader.load(); } }

    static class Square extends Shape { @Override int sides(int surprise) { return 4; } }

    static class Loader {
        static int load() {
            shape = new Square();
            System.gc();
            return 5;
        }
    }

    static Shape shape = new Shape();

    static long invalidated(int round, int surprise) {
        Cell cell = new Cell();
        cell.link = String.valueOf(round & 7);
        synchronized (cell) {
            cell.number = shape.sides(surprise);
            cell.number += shape.sides(0);
        }
        return cell.number + cell.link.hashCode();
    }

    static void check(String name, Path path) {
        long sum = 0;
        for (int surprise = 1; surprise <= 2; surprise++) {
            for (int round = 0; round < 15_000; round++) sum += path.take(round, 0);
            int chosen = surprise;
            classify(name, () -> path.take(1234 + chosen, chosen));
        }
        show(name, sum);
    }

    public static void main(String[] args) {
        check("fields", EscapeAnalysis::fields);
        check("linked", EscapeAnalysis::linked);
        check("locked", EscapeAnalysis::locked);
        check("nested", EscapeAnalysis::nested);
        check("boxes", EscapeAnalysis::boxes);
        check("compared boxes", EscapeAnalysis::comparedBoxes);
        check("library", EscapeAnalysis::library);
        check("leaks rarely", EscapeAnalysis::leaksRarely);
        check("invalidated", EscapeAnalysis::invalidated);
    }
}
