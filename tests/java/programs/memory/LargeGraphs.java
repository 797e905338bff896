// Shapes that break a recursive or fixed-size tracer, and a heap that must grow and be reused.
// @options -Xmx160m
package memory;

import static support.Report.show;

public class LargeGraphs {
    record Link(Link next, int value) {}

    static long longList() {
        Link head = null;
        for (int i = 0; i < 1_000_000; i++) head = new Link(head, i);
        System.gc();
        long sum = 0;
        for (Link link = head; link != null; link = link.next) sum += link.value;
        return sum;
    }

    static long wideArray() {
        Link[] links = new Link[500_000];
        System.gc();
        for (int i = 0; i < links.length; i++) links[i] = new Link(null, i);
        System.gc();
        long sum = 0;
        for (Link link : links) sum += link.value;
        return sum;
    }

    static long deepStack(int depth) {
        Link mine = new Link(null, depth);
        if (depth == 0) System.gc();
        return (depth == 0 ? 0 : deepStack(depth - 1)) + mine.value;
    }

    static long moreThanTheHeap() {
        long dirty = 0;
        for (int i = 0; i < 600; i++) {
            byte[] block = new byte[1 << 20];
            for (int at = 0; at < block.length; at += 4099) dirty += block[at]++;
        }
        return dirty;
    }

    public static void main(String[] args) {
        show("list", longList());
        show("array", wideArray());
        show("stack", deepStack(3000));
        show("bytes not zeroed on reuse", moreThanTheHeap());
    }
}
