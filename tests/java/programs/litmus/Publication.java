// Even without synchronisation, a thread sees final fields as they were frozen, and no value that nobody wrote.
// @options -Xbatch
package litmus;

import static support.Litmus.READER_OBJECTS;
import static support.Litmus.race;
import static support.Report.show;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import support.Threads;

public class Publication {
    static class Counter { int count; }

    static class Frozen {
        final Counter counter = new Counter();
        final int[] numbers = {0};

        Frozen() {
            counter.count = 1;
            numbers[0] = 1;
        }
    }

    static volatile long wide;

    /** As far as the writer can tell, the constructor's stores are overwritten unread. */
    static void finalFields() throws Exception {
        race("default values behind final fields", READER_OBJECTS, (own, other, turn) -> {
            Frozen made = new Frozen();
            own.published = made;
            made.counter.count = 2;
            made.numbers[0] = 2;
            return 0;
        }, (own, other, turn) ->
            other.published instanceof Frozen seen && (seen.counter.count == 0 || seen.numbers[0] == 0) ? 1 : 0);
    }

    static void tearing() throws Exception {
        race("torn volatile longs", READER_OBJECTS, (own, other, turn) -> {
            wide = -(turn & 1);
            return 0;
        }, (own, other, turn) -> isTorn(wide) ? 1 : 0);

        long[][] sources = {new long[300], new long[300]};
        Arrays.fill(sources[1], -1);
        long[] target = new long[300];
        race("torn by arraycopy", READER_OBJECTS, (own, other, turn) -> {
            System.arraycopy(sources[turn & 1], 1, target, 0, 299);
            return 0;
        }, (own, other, turn) -> isTorn(target[turn % 299]) ? 1 : 0);

        int[] ones = new int[64];
        Arrays.fill(ones, 1);
        IntBuffer swapped = ByteBuffer.allocateDirect(4 * ones.length).order(ByteOrder.BIG_ENDIAN).asIntBuffer().put(ones);
        race("bytes not yet swapped", READER_OBJECTS, (own, other, turn) -> {
            swapped.get(0, ones);
            return 0;
        }, (own, other, turn) -> ones[turn % ones.length] - 1);

        byte[] neighbours = new byte[4];
        Threads.inParallel(4, thread -> {
            for (int i = 0; i < 100_003; i++) neighbours[thread]++;
        });
        show("no word tearing", neighbours);
    }

    static boolean isTorn(long seen) { return seen != 0 && seen != -1; }

    public static void main(String[] args) throws Exception {
        finalFields();
        tearing();
    }
}
