import java.nio.file.Files;
import java.nio.file.Path;

/** A million continuations, ten frames deep with `Task.run` and the body, and then the native that suspends. */
public final class Crowd {
    static final int COUNT = 1_000_000;
    static final int NESTED_CALLS = 8;
    static final int[] LARGE = new int[1 << 20];

    record Body(int number, int[] large) implements java.util.function.Supplier<Object> {
        @Override public Object get() { return descend(NESTED_CALLS, this) + large.length; }
    }

    static long descend(int depth, Body body) {
        long inner = depth == 1 ? (Integer) Task.suspend() : descend(depth - 1, body);
        return inner * 3 + body.number + depth;
    }

    static void resume(Task[] tasks, int first) {
        for (int i = first; i < COUNT; i += 2) {
            long expected = -i;
            for (int depth = 1; depth <= NESTED_CALLS; ++depth) expected = expected * 3 + i + depth;
            Check.equal(expected + LARGE.length, tasks[i].resume(-i));
            tasks[i].close();
        }
    }

    static long peakResidentBytes() throws Exception {
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmHWM:")) return 1024 * Long.parseLong(line.replaceAll("\\D", ""));
        }
        throw new AssertionError("no VmHWM");
    }

    public static void fitsInAGigabyteAndResumes() throws Exception {
        Task[] tasks = new Task[COUNT];
        for (int i = 0; i < COUNT; ++i) {
            Check.garbage = new int[2];  // So that compaction has something to do.
            tasks[i] = Task.suspendedIn(new Body(i, LARGE));
        }
        System.gc();
        System.gc();
        Check.equal(0L, Task.unsettled());
        Check.allocate(200);
        Check.equal(0L, Task.unsettled());

        resume(tasks, 0);
        Check.onNewThread(() -> {
            resume(tasks, 1);
            return null;
        });
        long peak = peakResidentBytes();
        System.out.println(COUNT + " continuations: " + peak / 1_000_000 + " MB resident at the peak");
        Check.that(peak <= 1_000_000_000);
    }
}
