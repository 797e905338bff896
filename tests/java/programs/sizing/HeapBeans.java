// The names and limits of the heap's pools and collectors, and the count of a thread's allocated bytes.
// @options -Xmx128m -XX:+UseSerialGC
package sizing;

import static support.Report.show;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import support.Threads;

public class HeapBeans {
    static final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    static volatile Object kept;
    static volatile int step;

    static long bytesCountedFor(int length) {
        long before = threads.getCurrentThreadAllocatedBytes();
        kept = new byte[length];
        System.gc();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    /** The header's size is the layout's. */
    static boolean isArrayOf(int length, long bytes) {
        return bytes >= length + 8 && bytes <= length + 24;
    }

    static long bytesCountedForAnotherThread(int length) throws InterruptedException {
        Thread other = Threads.start("other", () -> {
            step = 1;
            while (step != 2) Thread.yield();
            kept = new byte[length];
            step = 3;
            while (step != 4) Thread.yield();
        });
        while (step != 1) Thread.yield();
        long before = threads.getThreadAllocatedBytes(other.getId());
        step = 2;
        while (step != 3) Thread.yield();
        long after = threads.getThreadAllocatedBytes(other.getId());
        step = 4;
        other.join();
        return after - before;
    }

    public static void main(String[] args) throws Exception {
        List<MemoryPoolMXBean> pools =
            ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getType() == MemoryType.HEAP).toList();
        show("pools", pools.stream().map(MemoryPoolMXBean::getName).sorted().toList());
        show("collectors",
            ManagementFactory.getGarbageCollectorMXBeans().stream().map(GarbageCollectorMXBean::getName).toList());

        long heap = Runtime.getRuntime().maxMemory();
        show("limits make one heap", pools.stream().mapToLong(pool -> Math.max(0, pool.getUsage().getMax())).sum() == heap);
        kept = new byte[80 << 20];
        show("no more is committed", pools.stream().mapToLong(pool -> pool.getUsage().getCommitted()).sum() <= heap);

        bytesCountedFor(0);
        for (int length : new int[] {8, 1000, 40_000, 1_000_000}) {
            show("counted", length, isArrayOf(length, bytesCountedFor(length)));
        }
        bytesCountedForAnotherThread(0);
        show("counted for another thread", isArrayOf(1000, bytesCountedForAnotherThread(1000)));
    }
}
