// An allocation that was moved to a cold block still fails within its own `try`.
// @options -Xbatch -Xmx16m
package compiler;

import static support.Report.show;

public class MovedAllocation {
    static int[] weights = {1, 2, 3, 4};
    static Object escaped;

    static class Chain {
        Object previous;
        int value;
    }

    /** The last check before the cold block lies outside the `try`. Gives -1 when the heap is full. */
    static int extend(int turns) {
        int sum = 0;
        for (int i = 0; i < turns; i++) {
            Chain made;
            try {
                made = new Chain();
            } catch (OutOfMemoryError full) {
                return -1;
            }
            made.value = i;
            made.previous = escaped;
            if (weights[(sum ^ i) & 3] + i % 8 == 4) escaped = made;
            sum += i;
        }
        return sum;
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 10_000; i++) sum += extend(16);
        show("sum", sum);
        FullHeap.fillHeap();
        int result = 0;
        try {
            while (result >= 0) result = extend(16);
        } catch (OutOfMemoryError misplaced) {
            result = 0;
        }
        FullHeap.ballast = null;
        escaped = null;
        show("caught by its own handler", result == -1);
    }
}
