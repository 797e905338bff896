/** Nested counted loops over arrays of arrays, which reward hoisting and vector instructions. */
public final class MatrixMultiply extends Kernel {
    static final int SIZE = 200;

    @Override long iteration() {
        double[][] factor = new double[SIZE][SIZE];
        for (int row = 0; row < SIZE; row++) {
            for (int column = 0; column < SIZE; column++) factor[row][column] = (row * 7 + column * 3) % 11 / 1000.0;
        }
        double[][] power = factor;
        for (int round = 0; round < 16; round++) power = multiply(power, factor);
        return java.util.Arrays.deepHashCode(power);
    }

    static double[][] multiply(double[][] left, double[][] right) {
        double[][] product = new double[left.length][right[0].length];
        for (int i = 0; i < left.length; i++) {
            for (int k = 0; k < right.length; k++) {
                for (int j = 0; j < right[k].length; j++) product[i][j] += left[i][k] * right[k][j];
            }
        }
        return product;
    }

    public static void main(String[] args) { new MatrixMultiply().drive(args); }
}
