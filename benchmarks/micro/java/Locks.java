/** An operation enters and leaves a monitor. The object comes from an array each time, so no compiler merges two. */
class Locks {
    static final int MASK = 15;
    static final Counter[] FREE = counters(), HASHED = counters(), WAITED_ON = counters(), WANTED = counters();

    static final class Counter {
        int count;
    }

    static Counter[] counters() {
        Counter[] counters = new Counter[MASK + 1];
        for (int i = 0; i <= MASK; i++) counters[i] = new Counter();
        return counters;
    }

    static void increment(Counter[] counters, int mask, int count) {
        for (int i = 0; i < count; i++) {
            Counter counter = counters[i & mask];
            synchronized (counter) {
                counter.count++;
            }
        }
    }

    static int takeTotal(Counter[] counters) {
        int total = 0;
        for (Counter counter : counters) {
            total += counter.count;
            counter.count = 0;
        }
        return total;
    }

    static int lockEach(Counter[] counters, int count) {
        increment(counters, MASK, count);
        return takeTotal(counters);
    }

    static int lockFree(int count) { return lockEach(FREE, count); }

    static int lockHeld(int count) {
        synchronized (FREE[0]) {
            increment(FREE, 0, count);
        }
        return takeTotal(FREE);
    }

    static int lockHashed(int count) {
        for (Counter counter : HASHED) System.identityHashCode(counter);
        return lockEach(HASHED, count);
    }

    static void waitOnEach(int count) throws InterruptedException {
        for (Counter counter : WAITED_ON) {
            synchronized (counter) {
                counter.wait(1);
            }
        }
    }

    static int lockWaitedOn(int count) { return lockEach(WAITED_ON, count); }

    static int lockContended(int count) throws InterruptedException {
        Thread other = new Thread(() -> increment(WANTED, 0, count / 2));
        other.start();
        increment(WANTED, 0, count / 2);
        other.join();
        return takeTotal(WANTED);
    }
}
