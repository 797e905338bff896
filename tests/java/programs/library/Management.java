// The common management beans. Figures differ between VMs, so their relations are printed.
// @options -Dmarker=1 -Xmx64m
package library;

import static java.lang.management.ManagementFactory.*;
import static support.Report.show;

import java.lang.management.*;
import support.Threads;

public class Management {
    static class Fresh {}

    static long collections() {
        return getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    static void threads() throws Exception {
        ThreadMXBean threads = getThreadMXBean();
        int before = threads.getThreadCount();
        Object lock = new Object();
        Thread blocked;
        synchronized (lock) {
            blocked = Threads.start("blocked", () -> {
                synchronized (lock) { lock.notify(); }
            });
            Threads.awaitState(blocked, Thread.State.BLOCKED);
            ThreadInfo info = threads.getThreadInfo(blocked.getId(), 1);
            show("blocked", info.getThreadName(), info.getThreadState(), info.getLockOwnerName(),
                info.getLockInfo().getIdentityHashCode() == lock.hashCode(), info.getStackTrace());
            show("counts", threads.getThreadCount() - before, threads.getPeakThreadCount() > before,
                threads.getAllThreadIds().length == before + 1, threads.dumpAllThreads(false, false).length > 1);
            show("deadlocks", (Object) threads.findMonitorDeadlockedThreads());
        }
        blocked.join();
        show("ended", threads.getThreadInfo(blocked.getId()), threads.getCurrentThreadCpuTime() > 0);
    }

    public static void main(String[] args) throws Exception {
        RuntimeMXBean runtime = getRuntimeMXBean();
        show("runtime", runtime.getInputArguments().contains("-Dmarker=1"), runtime.getSpecVersion(),
            runtime.getPid() == ProcessHandle.current().pid(), runtime.getUptime() >= 0,
            Math.abs(System.currentTimeMillis() - runtime.getStartTime() - runtime.getUptime()) < 10_000);
        byte[] ballast = new byte[4 << 20];
        long before = collections();
        getMemoryMXBean().gc();
        MemoryUsage heap = getMemoryMXBean().getHeapMemoryUsage();
        show("heap", heap.getUsed() > ballast.length, heap.getUsed() <= heap.getCommitted(), heap.getMax() <= 64 << 20,
            collections() > before,
            getMemoryPoolMXBeans().stream().anyMatch(pool -> pool.getType() == MemoryType.HEAP));
        java.lang.ref.Reference.reachabilityFence(ballast);
        show("most outside the heap", getMemoryMXBean().getNonHeapMemoryUsage().getMax());
        ClassLoadingMXBean classes = getClassLoadingMXBean();
        long loaded = classes.getTotalLoadedClassCount();
        new Fresh();
        show("classes", loaded > 300, classes.getTotalLoadedClassCount() > loaded, classes.isVerbose());
        show("system", getOperatingSystemMXBean().getName(), getOperatingSystemMXBean().getAvailableProcessors());
        threads();
        show("server", getPlatformMBeanServer().getAttribute(runtime.getObjectName(), "SpecVersion"));
    }
}
