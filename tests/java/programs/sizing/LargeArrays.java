// Large arrays of ever larger sizes do not fragment the heap, even while native code points into one of them.
// @jni
// @options -Xmx96m -XX:+UseSerialGC
package sizing;

import static support.Report.show;

import java.util.ArrayList;
import java.util.List;
import jni.CriticalSections;
import support.Threads;

public class LargeArrays {
    static final int HELD = 66 << 20;
    static List<int[]> kept = new ArrayList<>();

    /** Fills up with arrays of one length, and drops every other array, which leaves gaps too small for the next. */
    static void fillAndThin(int length) {
        long held = kept.stream().mapToLong(array -> 4L * array.length).sum();
        for (; held + 4L * length <= HELD; held += 4L * length) {
            int[] array = new int[length];
            array[length - 1] = length;
            kept.add(array);
        }
        List<int[]> half = new ArrayList<>();
        for (int index = 0; index < kept.size(); index += 2) half.add(kept.get(index));
        kept = half;
    }

    /** Holds the newest array in a critical section, until the allocating thread is done or has to wait for that. */
    static void whilePinned(Runnable allocation) throws InterruptedException {
        int[] pinned = kept.get(kept.size() - 1);
        Thread holder = CriticalSections.holding(pinned);
        Thread allocator = Threads.start("allocator", allocation::run);
        allocator.join(50);
        CriticalSections.letGo();
        holder.join();
        allocator.join();
        show("written in place", pinned[0], pinned[1]);
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("jni_tests");
        fillAndThin(33 << 10);
        show("start", kept.size());
        for (int length = 68 << 10; length < 3 << 20; length = 2 * length + 2048) {
            int chosen = length;
            whilePinned(() -> fillAndThin(chosen));
            show("length", length, kept.size(), kept.stream().allMatch(array -> array[array.length - 1] == array.length));
        }
    }
}
