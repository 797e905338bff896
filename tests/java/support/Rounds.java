package support;

import java.util.Objects;

/** Repeats a check until every tier has run it, and shows a digest of all that it observed. */
public final class Rounds {
    public interface Check {
        void run(Rounds seen) throws Exception;
    }

    private long digest = 17;

    public void add(long value) {
        digest = (digest ^ value) * 0x9E3779B97F4A7C15L + 1;
    }

    public void add(boolean value) {
        add(value ? 1 : 0);
    }

    public void add(String text) {
        for (int i = 0; i < text.length(); i++) add(text.charAt(i));
    }

    public void add(byte[] bytes) {
        for (byte each : bytes) add(each);
    }

    /** Notes the class of what the action throws, if anything. */
    public void attempt(Runnable action) {
        try {
            action.run();
            add(0);
        } catch (RuntimeException thrown) {
            add(thrown.getClass().getName());
        }
    }

    public static void repeat(String label, int rounds, Check check) throws Exception {
        Long first = null;
        int disagreements = 0;
        for (int round = 0; round < rounds; round++) {
            Rounds seen = new Rounds();
            check.run(seen);
            if (first == null) first = seen.digest;
            if (!Objects.equals(first, seen.digest)) disagreements++;
        }
        Report.show(label, first, disagreements);
    }
}
