package launcher;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** Small hot methods, each with one thing for the optimiser to remove. harness/optimiser_test.cpp reads their graphs. */
public class Optimised {
    record Point(int x, int y) {}

    static class Counter {
        int count;

        synchronized void add() { count++; }

        synchronized void addTwice() {
            add();
            add();
        }
    }

    static int allocation(int x) { return new Point(x, x + 1).y(); }

    static int iterator(List<Integer> numbers) {
        int sum = 0;
        for (int each : numbers) sum += each;
        return sum;
    }

    static int boxing(int limit) {
        Integer sum = limit;
        for (int i = 0; i < limit; i++) sum += i;
        return sum;
    }

    static String lookup(Map<Integer, String> names, int key) { return names.get(key); }

    static int apply(IntUnaryOperator operator, int x) { return operator.applyAsInt(x); }

    static int lambda(int x) { return apply(y -> y * 12345 + x, x); }

    static void locks(Counter counter) { counter.addTwice(); }

    static int rangeCheck(int[] numbers, int count) {
        int hash = 0;
        for (int i = 0; i < count; i++) hash = hash * 31 + numbers[i];
        return hash;
    }

    static void vectors(int[] to, int[] from) {
        for (int i = 0; i < to.length; i++) to[i] += from[i];
    }

    static int choice(int x, int y) { return (x & 1) == 0 ? x + y : x ^ 5; }

    static int failingCheck(int[] numbers, int index) {
        try {
            return numbers[index];
        } catch (ArrayIndexOutOfBoundsException e) {
            return -4321;
        }
    }

    static class Initialising {
        static int total;

        static {
            for (int i = 0; i < 30_000; i++) duringInitialisation(20);
        }
    }

    static void duringInitialisation(int count) {
        for (int i = 0; i < count; i++) Initialising.total += i * i;
    }

    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 0));
    static final MethodHandle CALL_SITE = SITE.dynamicInvoker();

    static int retargeted() throws Throwable { return (int) CALL_SITE.invokeExact(); }

    static void retargetOften() throws Throwable {
        for (int target = 7640; target <= 7654; target++) {
            SITE.setTarget(MethodHandles.constant(int.class, target));
            for (int i = 0; i < 60_000; i++) retargeted();
        }
    }

    public static void main(String[] args) throws Throwable {
        if (args[0].equals("retargeted")) retargetOften();
        if (args[0].equals("duringInitialisation")) new Initialising();
        List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
        Map<Integer, String> names = new HashMap<>(Map.of(1, "one", 200, "many"));
        Counter counter = new Counter();
        int[] numbers = new int[100];
        for (int i = 0; i < 30_000; i++) {
            numbers[0] += allocation(i) + iterator(list) + boxing(i & 31) + lambda(i) + rangeCheck(numbers, 100);
            lookup(names, i % 2 == 0 ? 1 : 200);
            numbers[1] += choice(i, 3) + failingCheck(numbers, i & 127);
            locks(counter);
            vectors(numbers, numbers);
        }
    }
}
