// Cleaner actions, and direct buffers, whose memory only a collection gives back.
// @options -XX:MaxDirectMemorySize=8m -Dsun.nio.MaxDirectMemorySize=1000
// @stress
package memory;

import static support.Report.classify;
import static support.Report.show;
import static support.Threads.collectUntil;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

public class Cleaners {
    static final Cleaner cleaner = Cleaner.create();
    static final Set<String> cleaned = new ConcurrentSkipListSet<>();

    static Cleaner.Cleanable register(Object object, String name) {
        return cleaner.register(object, () -> cleaned.add(name));
    }

    public static void main(String[] args) throws Exception {
        Object kept = new Object();
        Cleaner.Cleanable byHand = register(kept, "kept");
        register(new Object(), "dropped");
        register(new int[100], "dropped array");
        show("collected", collectUntil(() -> cleaned.size() >= 2), cleaned);
        Reference.reachabilityFence(kept);
        byHand.clean();
        show("by hand", cleaned);

        long total = 0;
        for (int i = 0; i < 40; i++) total += ByteBuffer.allocateDirect(1 << 20).capacity();
        show("direct memory used in turn", total);
        classify("more than the limit", () -> ByteBuffer.allocateDirect(9 << 20));
    }
}
