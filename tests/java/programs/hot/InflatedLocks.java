// Compiled code on the locks that HotSpot inflates: hashed, nested, contended, notified, and very many at once.
package hot;

import static support.Report.show;

import java.util.stream.IntStream;
import support.Threads;

public class InflatedLocks {
    long count;
    int turn;

    synchronized InflatedLocks inflate() {
        hashCode();
        return this;
    }

    synchronized void add(int depth) {
        if (depth > 0) add(depth - 1);
        if (Thread.holdsLock(this)) count++;
    }

    /** The exit that follows the notification has to wake the other player. */
    synchronized void play(int player) throws InterruptedException {
        while (turn != player) wait();
        turn = 1 - player;
        count++;
        notify();
    }

    static void contend(String name) {
        InflatedLocks shared = new InflatedLocks().inflate();
        for (int i = 0; i < 30_000; i++) shared.add(i % 3);
        IntStream.range(0, 90_000).parallel().forEach(i -> shared.add(i % 3));
        show(name, shared.count, Thread.holdsLock(shared));
    }

    static void holdMany(int left) {
        synchronized (new InflatedLocks().inflate()) {
            if (left > 0) holdMany(left - 1);
            else contend("beside many monitors");
        }
    }

    public static void main(String[] args) throws Exception {
        contend("alone");

        InflatedLocks table = new InflatedLocks();
        Thread other = Threads.start("other", () -> {
            for (int i = 0; i < 10_000; i++) table.play(1);
        });
        for (int i = 0; i < 10_000; i++) table.play(0);
        other.join();
        show("turns", table.count);

        Thread deep = new Thread(null, () -> holdMany(70_000), "deep", 64 << 20);
        deep.start();
        deep.join();
    }
}
