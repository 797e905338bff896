import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;

/** With the other JDK's side of switches.cpp, which takes the same arguments. */
public final class Pause {
    private static final ContinuationScope SCOPE = new ContinuationScope("benchmark");

    static void pause() { Continuation.yield(SCOPE); }

    private static long time(Continuation work, int switches) {
        long start = System.nanoTime();
        for (int i = 0; i < switches; ++i) work.run();
        return System.nanoTime() - start;
    }

    private static Continuation started(String shape, int depth) {
        Continuation work = new Continuation(SCOPE, shape.equals("stay") ? () -> Work.stay(depth) : () -> Work.recall(depth));
        work.run();
        return work;
    }

    public static void main(String[] words) {
        int depth = Integer.parseInt(words[1]);
        int rounds = Integer.parseInt(words[2]);
        int switches = Integer.parseInt(words[3]);
        for (int i = 0; i < 20_000; ++i) time(started(words[0], depth), 2);
        for (int round = 0; round < rounds; ++round) {
            long before = Work.resumptions();
            long nanoseconds = time(started(words[0], depth), switches);
            if (Work.resumptions() - before != switches) throw new AssertionError("a resumption was lost");
            System.out.println((double) nanoseconds / switches);
        }
    }
}
