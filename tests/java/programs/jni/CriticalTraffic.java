// Threads go in and out of nested critical sections while others collect, some of them in the middle of a stack dump.
// @jni
// @stress
package jni;

import static support.Report.show;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import support.Threads;

public class CriticalTraffic {
    public static void main(String[] args) throws Exception {
        System.loadLibrary("jni_tests");
        AtomicInteger disturbers = new AtomicInteger(2);
        AtomicInteger wrong = new AtomicInteger();
        Threads.inParallel(4, number -> {
            if (number < 2) {
                for (int round = 0; round < 10; round++) {
                    Thread.getAllStackTraces();
                    System.gc();
                }
                disturbers.decrementAndGet();
                return;
            }
            int[] ones = new int[3000];
            Arrays.fill(ones, 1);
            long[] sums = new long[ones.length];
            for (long round = 1; disturbers.get() > 0; round++) {
                Data.addPrefixSums(ones, sums);
                if (sums[ones.length - 1] != round * ones.length) wrong.incrementAndGet();
            }
        });
        show("wrong sums", wrong.get());
    }
}
