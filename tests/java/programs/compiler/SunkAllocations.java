// An allocation that moves into a cold block resumes the interpreter on the way that the program really took.
// @options -Xbatch
// @stress
package compiler;

import static support.Report.show;

public class SunkAllocations {
    static final class Cell {
        int number;
    }

    static Cell escaped;

    static boolean isSmall(int number) {
        if (number < 0) return false;
        return number < 1_000_000;
    }

    static int sometimesEscapes(int number) {
        Cell cell = new Cell();
        cell.number = number;
        if (!isSmall(number)) return -1;
        if (number % 4 == 0) escaped = cell;
        return 1;
    }

    public static void main(String[] arguments) {
        int small = 0;
        // The callee's profile has both answers, and the caller's only one.
        for (int i = -100; i < 100; i++) small += isSmall(i * 20_000) ? 1 : 0;
        long sum = 0;
        for (int i = 0; i < 200_000; i++) sum += sometimesEscapes(i);
        show("sums", small, sum, escaped.number);
    }
}
