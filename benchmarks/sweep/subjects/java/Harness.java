package vmkit.sweep;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Times a method in batches of calls. It uses no lambda and no string +, which would add their own heap and compiling.
 *
 * <p>Arguments: the file to write, the most and the least nanoseconds of warm-up, those of timing, whether results must
 * agree, and then the method's own. The file gets a line that says whether times were steady when the timing began, a
 * line for each batch (1 if it is timed, when it ended, its calls, its nanoseconds), an empty line, and the result.
 */
public abstract class Harness {
    private static final int BATCHES = 100;
    private static final int TICKS_PER_BATCH = 1000;
    private static final int MOST_GROWTH = 4;
    private static final double MOST_SPREAD = 1.05;

    private final StringBuilder report = new StringBuilder();
    private String file;
    private boolean isChecked;
    private String firstResult;
    private long leastBatchNanoseconds;
    private long calls;
    private double nanosecondsPerCall;
    private long began;

    protected abstract void parse(String[] values);

    protected abstract void call(long times) throws Throwable;

    protected abstract Object lastResult();

    protected final void drive(String[] arguments) throws Throwable {
        file = arguments[0];
        long mostWarmUp = Long.parseLong(arguments[1]);
        long leastWarmUp = Long.parseLong(arguments[2]);
        long timing = Long.parseLong(arguments[3]);
        isChecked = Boolean.parseBoolean(arguments[4]);
        parse(Arrays.copyOfRange(arguments, 5, arguments.length));
        leastBatchNanoseconds = Math.max((leastWarmUp + timing) / BATCHES, TICKS_PER_BATCH * clockTick());

        began = System.nanoTime();
        boolean isSteady = warmUp(leastWarmUp, mostWarmUp);
        runFor(timing, true);
        finish(report.insert(0, isSteady ? "steady\n" : "unsteady\n").append('\n').append(firstResult));
    }

    private long elapsed() { return System.nanoTime() - began; }

    /** Returns whether three windows in a row agreed. They lengthen, so three are about half of the time so far. */
    private boolean warmUp(long least, long most) throws Throwable {
        double older = Double.NaN;
        double old = Double.NaN;
        do {
            double last = runFor(Math.min(Math.max(least, elapsed()) / 4, most - elapsed()), false);
            double spread = Math.max(last, Math.max(old, older)) / Math.min(last, Math.min(old, older));
            if (elapsed() >= least && spread <= MOST_SPREAD && !isCompiling()) return true;
            older = old;
            old = last;
        } while (elapsed() < most);
        return false;
    }

    /** Runs at least one batch. Returns the time of a call in the median batch, which a pause does not move. */
    private double runFor(long nanoseconds, boolean isTimed) throws Throwable {
        long deadline = System.nanoTime() + nanoseconds;
        double[] times = new double[BATCHES];
        int count = 0;
        do {
            runBatch(isTimed ? leastBatchNanoseconds : Math.max(leastBatchNanoseconds, elapsed() / BATCHES), isTimed);
            times[count++ % BATCHES] = nanosecondsPerCall;
        } while (System.nanoTime() - deadline < 0);
        count = Math.min(count, BATCHES);
        Arrays.sort(times, 0, count);
        return times[count / 2];
    }

    private void runBatch(long nanoseconds, boolean isTimed) throws Throwable {
        calls = Math.max(1, Math.min(MOST_GROWTH * calls, (long) (nanoseconds / nanosecondsPerCall)));
        long start = System.nanoTime();
        call(calls);
        long end = System.nanoTime();
        long length = Math.max(1, end - start);
        nanosecondsPerCall = (double) length / calls;
        report.append(isTimed ? 1 : 0).append(' ').append(end - began).append(' ');
        report.append(calls).append(' ').append(length).append('\n');
        if (isChecked) checkResult();
    }

    /** Times are level, too, while a compiler's thread works on faster code or waits for a processor. */
    private static boolean isCompiling() {
        for (File thread : new File("/proc/self/task").listFiles()) {
            try (FileInputStream in = new FileInputStream(new File(thread, "stat"))) {
                String status = new String(in.readNBytes(64), StandardCharsets.ISO_8859_1);
                if (status.contains("ompiler") && status.contains(") R ")) return true;
            } catch (IOException ended) {
                // A thread that has ended compiles nothing.
            }
        }
        return false;
    }

    private void checkResult() throws IOException {
        String inBrackets = Arrays.deepToString(new Object[] {lastResult()});
        String result = inBrackets.substring(1, inBrackets.length() - 1);
        if (firstResult == null) firstResult = result;
        if (result.equals(firstResult)) return;
        finish(new StringBuilder("changed\n\n").append(excerpt(firstResult)).append(", then ").append(excerpt(result)));
    }

    private static String excerpt(String text) { return text.substring(0, Math.min(text.length(), 120)); }

    /** Exits, since the method may have left threads running. */
    private void finish(StringBuilder text) throws IOException {
        try (FileOutputStream out = new FileOutputStream(file)) {
            out.write(text.toString().getBytes(StandardCharsets.UTF_8));
        }
        System.exit(0);
    }

    /** The least time that the clock can tell from none. */
    private static long clockTick() {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 20; i++) {
            long start = System.nanoTime();
            long next = start;
            while (next == start) next = System.nanoTime();
            least = Math.min(least, next - start);
        }
        return least;
    }
}
