/** The driver that the Java workloads share. It uses no lambda, whose bootstrap a cold run would measure. */
abstract class WorkloadDriver {
    /** Does the whole job once and returns what to print. */
    abstract String iteration() throws Exception;

    final void drive(String[] args) throws Exception {
        int iterations = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        String first = null;
        for (int i = 1; i <= iterations; i++) {
            long start = System.nanoTime();
            String result = iteration();
            System.err.println("iteration " + i + " " + (System.nanoTime() - start) / 1_000_000);
            if (first == null) {
                first = result;
                System.out.print(result);
            } else if (!first.equals(result)) {
                throw new IllegalStateException("iteration " + i + " disagrees:\n" + result);
            }
        }
    }
}
