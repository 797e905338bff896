/** Static calls and returns with little work between them. */
public final class Recursion extends Kernel {
    @Override long iteration() { return fibonacci(35) + queens((1 << 12) - 1, 0, 0, 0); }

    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

    /** Each mask has one bit for a column: those of the board, those taken, and those attacked along a diagonal. */
    static int queens(int board, int taken, int rising, int falling) {
        if (taken == board) return 1;
        int solutions = 0;
        for (int free = board & ~(taken | rising | falling); free != 0; free &= free - 1) {
            int column = free & -free;
            solutions += queens(board, taken | column, (rising | column) << 1, (falling | column) >> 1);
        }
        return solutions;
    }

    public static void main(String[] args) { new Recursion().drive(args); }
}
