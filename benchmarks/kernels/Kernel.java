/** The driver that the kernels share. It uses no lambda and no string +, so a cold run measures only the kernel. */
abstract class Kernel {
    /** Does the whole job once and returns a checksum of its results. */
    abstract long iteration();

    final void drive(String[] args) {
        int iterations = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        long first = 0;
        for (int i = 1; i <= iterations; i++) {
            long start = System.nanoTime();
            long result = iteration();
            long millis = (System.nanoTime() - start) / 1_000_000;
            System.err.println(new StringBuilder("iteration ").append(i).append(' ').append(millis));
            if (i == 1) System.out.println(first = result);
            if (result != first) throw new IllegalStateException("iteration " + i + " disagrees: " + result);
        }
    }

    /** The next of a fixed sequence of pseudo-random numbers; its high bits are the good ones. */
    static int scramble(int state) { return state * 1664525 + 1013904223; }
}
