// A full heap gives an OutOfMemoryError, after soft references are cleared, and the program goes on.
// @options -Xmx24m
package memory;

import static support.Report.attempt;
import static support.Report.classify;
import static support.Report.show;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import support.Threads;

public class FullHeap {
    record Link(Link next, Object payload) {}

    static Link chain;

    static void fill(String label, Supplier<Object> payload) {
        try {
            while (true) chain = new Link(chain, payload.get());
        } catch (OutOfMemoryError e) {
            chain = null;
            show(label, e.getClass(), "then", new byte[2 << 20].length);
        }
    }

    public static void main(String[] args) throws Exception {
        int[] template = new int[500];
        fill("small arrays", () -> new long[20]);
        fill("large arrays", () -> new Object[100_000]);
        fill("several dimensions", () -> new int[30][30][30]);
        fill("clones", template::clone);
        fill("strings", () -> "x".repeat(3000));
        Threads.start("other", () -> fill("on another thread", () -> new byte[4000])).join();

        attempt("larger than the heap", () -> new byte[100 << 20]);
        attempt("size overflows 32 bits", () -> new long[1 << 29]);
        classify("longest array", () -> new long[Integer.MAX_VALUE]);
        classify("product overflows", () -> new byte[1 << 16][1 << 16]);

        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 400; i++) cache.add(new SoftReference<>(new byte[250_000]));
        show("soft references yield", cache.size(), cache.stream().anyMatch(entry -> entry.refersTo(null)));
        show("limit", Runtime.getRuntime().maxMemory() <= 24 << 20);
    }
}
