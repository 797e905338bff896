import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;

/** Defines and runs 100,000 classes, each in a loader of its own, and watches the process's resident memory. */
public class ThrowAwayLoaders extends ClassLoader {
    private static final int CLASSES = 100_000;

    public static class Disposable implements IntUnaryOperator {
        private static final int[] STATE = new int[16];

        @Override
        public int applyAsInt(int operand) {
            return STATE[operand & 15] += "a constant".length();
        }
    }

    /** The highest that it has been, in KB. It rises and falls with each collection, so one sample would say little. */
    private static long peakResidentMemory() throws Exception {
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmHWM:")) return Long.parseLong(line.substring(6, line.length() - 2).trim());
        }
        throw new IllegalStateException("no VmHWM in /proc/self/status");
    }

    public static void main(String[] arguments) throws Exception {
        byte[] bytes;
        try (InputStream in = ThrowAwayLoaders.class.getResourceAsStream("ThrowAwayLoaders$Disposable.class")) {
            bytes = in.readAllBytes();
        }
        long halfway = peakResidentMemory();
        long sum = 0;
        for (int count = 1; count <= CLASSES; count++) {
            Class<?> type = new ThrowAwayLoaders().defineClass(null, bytes, 0, bytes.length);
            sum += ((IntUnaryOperator) type.getConstructor().newInstance()).applyAsInt(count);
            if (count == CLASSES / 2) halfway = peakResidentMemory();
        }
        long end = peakResidentMemory();
        if (sum != 10L * CLASSES) throw new AssertionError("classes shared their statics: " + sum);
        System.out.println(halfway + " KB halfway, " + end + " KB at the end");
        System.out.println(end < halfway * 1.05 ? "resident memory is flat" : "resident memory grows");
    }
}
