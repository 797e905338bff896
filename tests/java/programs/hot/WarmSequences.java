// Neighbouring instructions in methods that are warm enough to be fused: each part can still throw on its own line, be
// the target of a branch, or be resolved late while other threads run it.
package hot;

import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicLong;

public class WarmSequences {
    private static final int WARM = 300;

    static class Link {
        Link next;
        int[] cells;
        int count;
        boolean flag;
        char letter = 'q';
        volatile int shared = 5;

        final int count() {
            return count;
        }
    }

    static int chase(Link first) {
        Link second = first.next;
        Link third = second.next;
        int[] cells = third.cells;
        return cells.length;
    }

    /** The store is done once, although the call after it fails. */
    static int countThenCall(Link link) {
        link.count = link.count + 1;
        return link.next.count();
    }

    /** One arm jumps to the instruction that the other falls into. */
    static Link join(boolean skips, Link link) {
        return (skips ? link : link.next).next;
    }

    static int latePaths(int path, Link link) {
        switch (path) {
            case 1: return link.next.count + 1;
            case 2: return link.next.flag ? 3 : 4;
            case 3: return link.next.letter + 1;
            case 4: return link.next.next.shared + 1;
            case 5: return link.next.count();
            case 6: return link.next.cells.length;
            default: return 0;
        }
    }

    static void showFailure(String label, Runnable failing) {
        try {
            failing.run();
            System.out.println(label + ": nothing thrown");
        } catch (NullPointerException e) {
            System.out.println(label + ": " + e.getStackTrace()[0]);
        }
    }

    static Link chain(int length) {
        Link link = new Link();
        if (length > 1) link.next = chain(length - 1);
        return link;
    }

    static long raceThroughLatePaths(Link ring) throws InterruptedException {
        Thread[] threads = new Thread[4];
        CyclicBarrier together = new CyclicBarrier(threads.length);
        AtomicLong sum = new AtomicLong();
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> {
                try {
                    for (int path = 1; path <= 6; path++) {
                        together.await();
                        for (int call = 0; call < 20; call++) sum.addAndGet(latePaths(path, ring));
                    }
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            });
            threads[i].start();
        }
        for (Thread each : threads) each.join();
        return sum.get();
    }

    public static void main(String[] args) throws InterruptedException {
        Link ring = new Link();
        ring.next = ring;
        ring.cells = new int[7];
        int sum = 0;
        for (int i = 0; i < WARM; i++) {
            sum += chase(ring) + countThenCall(ring) + join(i % 2 == 0, ring).count + latePaths(0, ring);
        }
        System.out.println("warm: " + sum);

        showFailure("no link", () -> chase(null));
        for (int length = 1; length <= 3; length++) {
            Link first = chain(length);
            showFailure("chain of " + length, () -> chase(first));
        }
        Link lone = new Link();
        showFailure("call", () -> countThenCall(lone));
        System.out.println("stores before the call: " + lone.count);

        Link three = chain(3);
        System.out.println("joins: " + (join(true, three) == three.next) + " " + (join(false, three) == three.next.next));
        System.out.println("late paths: " + raceThroughLatePaths(ring));
    }
}
