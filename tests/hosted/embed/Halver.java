public class Halver {
    static long halveAfter(Runnable first, double number) {
        if (first != null) first.run();
        return Double.doubleToRawLongBits(number / 2);
    }
}
