// An allocation that moves into a cold block resumes the interpreter on the way that the program really took.
// @options -Xbatch -XX:CompileCommand=quiet -XX:CompileCommand=exclude,compiler.SunkAllocations::main
// @stress
package compiler;

import static support.Report.show;

public class SunkAllocations {
    static final class Cell {
        int number;
    }

    static Cell escaped;

    static int lowByte(int number) {
        if (number < 0) return -1;
        return number & 0xFF;
    }

    static int sometimesEscapes(int number) {
        Cell cell = new Cell();
        cell.number = number;
        if (lowByte(number) < 0) return -1;
        if (number % 4 == 0) escaped = cell;
        return 1;
    }

    public static void main(String[] arguments) {
        int bytes = 0;
        // The callee's profile has both answers, and the caller's only one.
        for (int i = -3000; i < 3000; i++) bytes += lowByte(i % 2);
        long sum = 0;
        for (int i = 0; i < 200_000; i++) sum += sometimesEscapes(i);
        show("sums", bytes, sum, escaped.number);
    }
}
