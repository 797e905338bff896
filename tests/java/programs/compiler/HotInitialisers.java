// Code that is compiled while its class is being initialised serves that thread alone, and only until that ends.
// @options -Xbatch
package compiler;

import static support.Report.attempt;
import static support.Report.show;

import support.Threads;

public class HotInitialisers {
    static final int HOT = 12_000;

    static volatile boolean mayLook;
    static volatile boolean hasLooked;

    static class Table {
        static final int[] SQUARES = new int[HOT];
        static volatile long sum;
        static boolean isEven;
        static byte low;
        static boolean isComplete;

        final int index;

        static {
            for (int i = 0; i < HOT; i++) fill(i);
            mayLook = true;
            for (long end = System.nanoTime() + 30_000_000; System.nanoTime() < end;) Thread.yield();
            show("another thread got in", hasLooked);
            isComplete = true;
        }

        Table(int index) { this.index = index; }

        static int square(int number) { return number * number; }
    }

    static class Failing {
        static int count;

        static {
            for (int i = 0; i < HOT; i++) bump();
            if (count == HOT) throw new IllegalStateException("too late");
        }
    }

    static void fill(int i) {
        Table.SQUARES[i] = Table.square(new Table(i).index);
        Table.sum += i;
        Table.isEven = i % 2 == 0;
        Table.low = (byte) i;
    }

    static int bump() { return ++Failing.count; }

    static int countRefusals() {
        int refusals = 0;
        for (int i = 0; i < 600; i++) {
            try {
                bump();
            } catch (NoClassDefFoundError refused) {
                refusals++;
            }
        }
        return refusals;
    }

    public static void main(String[] args) throws Exception {
        Thread other = Threads.start("other", () -> {
            while (!mayLook) Thread.sleep(1);
            fill(0);
            hasLooked = true;
        });
        boolean isComplete = Table.isComplete;
        other.join();
        for (int i = 0; i < HOT; i++) fill(i);
        show("afterwards", isComplete, Table.SQUARES[HOT - 1], Table.sum, Table.isEven, Table.low);

        attempt("a failure", HotInitialisers::bump);
        show("later uses refused", countRefusals());
    }
}
