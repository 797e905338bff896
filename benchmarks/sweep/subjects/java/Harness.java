package vmkit.sweep;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Times a method in batches of calls. It uses no lambda and no string +, which would add their own heap and compiling.
 *
 * <p>Arguments: the file to write, the nanoseconds of warm-up and of timing, whether results must agree, and then the
 * method's own. The file gets a line for each batch (1 if it is timed, when it ended, its calls, its nanoseconds), an
 * empty line, and the result.
 */
public abstract class Harness {
    private static final int BATCHES = 100;
    private static final int TICKS_PER_BATCH = 1000;
    private static final int MOST_GROWTH = 4;

    private final StringBuilder report = new StringBuilder();
    private String file;
    private boolean isChecked;
    private String firstResult;
    private long batchNanoseconds;
    private long calls = 1;
    private long began;

    protected abstract void parse(String[] values);

    protected abstract void call(long times) throws Throwable;

    protected abstract Object lastResult();

    protected final void drive(String[] arguments) throws Throwable {
        file = arguments[0];
        long warmUp = Long.parseLong(arguments[1]);
        long timing = Long.parseLong(arguments[2]);
        isChecked = Boolean.parseBoolean(arguments[3]);
        parse(Arrays.copyOfRange(arguments, 4, arguments.length));
        batchNanoseconds = Math.max((warmUp + timing) / BATCHES, TICKS_PER_BATCH * clockTick());

        began = System.nanoTime();
        runFor(warmUp, false);
        runFor(timing, true);
        finish(report.append('\n').append(firstResult));
    }

    /** Runs at least one batch. */
    private void runFor(long nanoseconds, boolean isTimed) throws Throwable {
        long deadline = System.nanoTime() + nanoseconds;
        do {
            long start = System.nanoTime();
            call(calls);
            long end = System.nanoTime();
            long length = Math.max(1, end - start);
            report.append(isTimed ? 1 : 0).append(' ').append(end - began).append(' ');
            report.append(calls).append(' ').append(length).append('\n');
            if (isChecked) checkResult();
            calls = Math.max(1, (long) (calls * Math.min(MOST_GROWTH, (double) batchNanoseconds / length)));
        } while (System.nanoTime() - deadline < 0);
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
