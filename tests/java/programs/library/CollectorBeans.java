// Single collections through the beans: the last one, notifications, peaks that are reset, and the log's switch.
package library;

import static support.Report.show;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

public class CollectorBeans {
    static final int BALLAST = 20 << 20;
    static final List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans();
    static byte[] ballast;
    static volatile boolean heardOnDaemon;

    static long heapTotal(Function<MemoryPoolMXBean, MemoryUsage> usage) {
        long total = 0;
        for (MemoryPoolMXBean pool : pools) total += pool.getType() == MemoryType.HEAP ? usage.apply(pool).getUsed() : 0;
        return total;
    }

    static long heapTotal(Map<String, MemoryUsage> usages) {
        return heapTotal(pool -> usages.get(pool.getName()));
    }

    static void describe(String label, GcInfo info) {
        long freed = heapTotal(info.getMemoryUsageBeforeGc()) - heapTotal(info.getMemoryUsageAfterGc());
        long uptime = ManagementFactory.getRuntimeMXBean().getUptime();
        show(label, freed > BALLAST / 2, info.getMemoryUsageAfterGc().size() == pools.size(),
            0 < info.getStartTime() && info.getStartTime() <= info.getEndTime() && info.getEndTime() <= uptime,
            (Integer) info.get("GcThreadCount") > 0);
    }

    public static void main(String[] args) throws Exception {
        List<GarbageCollectorMXBean> collectors = ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
        BlockingQueue<GarbageCollectionNotificationInfo> heard = new LinkedBlockingQueue<>();
        NotificationListener listener = (notification, handback) -> {
            heardOnDaemon = Thread.currentThread().isDaemon();
            var info = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
            if (info.getGcCause().equals("System.gc()")) heard.add(info);
        };
        for (var collector : collectors) ((NotificationEmitter) collector).addNotificationListener(listener, null, null);

        ballast = new byte[BALLAST];
        ballast = null;
        System.gc();
        GarbageCollectionNotificationInfo info = heard.take();
        while (info.getGcAction().contains("minor")) info = heard.take();
        show("heard", info.getGcAction(), heardOnDaemon);
        describe("notified", info.getGcInfo());
        for (var collector : collectors) {
            ((NotificationEmitter) collector).removeNotificationListener(listener);
            if (!collector.getName().equals(info.getGcName())) continue;
            ballast = new byte[BALLAST];
            ballast = null;
            System.gc();
            GcInfo last = collector.getLastGcInfo();
            describe("last", last);
            show("numbered", last.getId() == collector.getCollectionCount(), last.getId() > info.getGcInfo().getId());
        }

        show("peak has the ballast", heapTotal(MemoryPoolMXBean::getPeakUsage) >= BALLAST);
        for (MemoryPoolMXBean pool : pools) pool.resetPeakUsage();
        show("after a reset", heapTotal(MemoryPoolMXBean::getPeakUsage) >= BALLAST);

        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.setVerbose(true);
        boolean wasVerbose = memory.isVerbose();
        memory.setVerbose(false);
        System.gc();
        show("verbose", wasVerbose, memory.isVerbose());
    }
}
