package rules;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

public class Rules {
    static final int VERSION = readVersion();
    static volatile boolean spinning;

    public static class Refusal extends RuntimeException {}

    /** Loaded only when it is first used. */
    static class Late {
        static int version() {
            return VERSION;
        }
    }

    private static int readVersion() {
        try (InputStream text = Rules.class.getResourceAsStream("/version.txt")) {
            return Integer.parseInt(new String(text.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static int version() {
        return VERSION;
    }

    public static int twice(int x) {
        return 2 * x;
    }

    /** The version in the upper half, and the sum of the numbers below `count` in the lower. */
    public static long work(int count) {
        // In several loops, so that machine code which was not reclaimed would soon show.
        long sum = 0;
        int i = 0;
        for (; i < count / 8; i++) sum += i;
        for (; i < count / 7; i++) sum += i;
        for (; i < count / 6; i++) sum += i;
        for (; i < count / 5; i++) sum += i;
        for (; i < count / 4; i++) sum += i;
        for (; i < count / 3; i++) sum += i;
        for (; i < count / 2; i++) sum += i;
        for (; i < count; i++) sum += i;
        return (long) VERSION << 32 | sum;
    }

    public static native int ask();

    public static int askHost() {
        return ask() + 100 * Late.version();
    }

    public static int askHostOnAnotherThread() throws InterruptedException {
        int[] answer = new int[1];
        Thread helper = new Thread(() -> answer[0] = askHost());
        ask();
        helper.start();
        helper.join();
        return answer[0];
    }

    public static Object makeAfterAsking(boolean asks) {
        if (asks) askHost();
        return new Rules();
    }

    /** The thread ends when the host answers with a later version. */
    public static void keepAsking() {
        new Thread(() -> {
            while (ask() == VERSION) spinning = true;
        }).start();
    }

    public static boolean hasOwnContextLoader() {
        return Thread.currentThread().getContextClassLoader() == Rules.class.getClassLoader();
    }

    public static void spin() {
        while (true) spinning = true;
    }

    public static void spinThenTakeInterrupt() {
        try {
            spin();
        } finally {
            Thread.interrupted();
        }
    }

    public static void refuse(boolean inOwnWords) {
        throw inOwnWords ? new Refusal() : new IllegalStateException("refused");
    }
}
