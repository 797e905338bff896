// Objects that optimised code never allocated are made, and locked, when it leaves for the interpreter.
// @options -Xbatch -Dsun.reflect.inflationThreshold=2147483647
// @stress
package compiler;

import static support.Report.show;

import java.util.function.IntSupplier;
import support.Apart;

public class RemovedObjects {
    static final int TURNS = 9_000;
    static final IntSupplier[] HARMLESS = {() -> 1, () -> 2, () -> 3, () -> 4};

    static final class Link {
        Link other;
        Object payload;
        byte tiny;
        char letter;
        float half;
        long wide;
        double real;

        @Override
        public String toString() {
            return tiny + " " + (int) letter + " " + half + " " + wide + " " + real + " " + payload;
        }
    }

    static Object escaped;

    static long locked(int i, boolean escapes) {
        Link link = new Link();
        synchronized (link) {
            synchronized (link) {
                link.wide = i * 3L;
                if (escapes) {
                    escaped = link;
                    show("inner", Thread.holdsLock(link));
                }
            }
            if (escapes) show("outer", Thread.holdsLock(link));
        }
        return link.wide;
    }

    static long cycle(int i, String given, boolean escapes) {
        Link one = new Link();
        Link two = new Link();
        int[] numbers = {i, 0, -i};
        Integer small = i & 63;
        Double large = i * 1.5;
        Object[] things = {numbers, small, large, one};
        one.other = two;
        two.other = one;
        one.payload = given;
        one.tiny = (byte) -i;
        one.letter = (char) -i;
        two.half = i / 2f;
        two.wide = (long) i << 40;
        two.real = -0.0;
        if (escapes) {
            show("cycle", one.other.other == one, things[3] == one, one, two);
            show("arrays and boxes", things[0], things[1] == Integer.valueOf(i & 63), things[2]);
        }
        return one.other.wide + numbers[2];
    }

    /** The exception comes from a real call, and its handler needs the lock. */
    static long unwound(int i, IntSupplier action) {
        Link link = new Link();
        try {
            synchronized (link) {
                link.wide = i;
                link.wide += action.getAsInt();
            }
        } catch (IllegalStateException e) {
            show("unwound", link, Thread.holdsLock(link), e.getMessage());
        }
        return link.wide;
    }

    public static void main(String[] args) {
        Apart locked = new Apart(RemovedObjects.class, "locked");
        Apart cycle = new Apart(RemovedObjects.class, "cycle");
        Apart unwound = new Apart(RemovedObjects.class, "unwound");
        long sum = 0;
        for (int i = 0; i < TURNS; i++) {
            sum += locked.call(i, false) + cycle.call(i, "text", false) + unwound.call(i, HARMLESS[i % 4]);
        }
        show("sum", sum);
        show("locked", locked.call(7, true), Thread.holdsLock(escaped), escaped);
        show("result", cycle.call(77, new String("young"), true));
        show("result", unwound.call(5, (IntSupplier) () -> {
            System.gc();
            throw new IllegalStateException("kept");
        }));
    }
}
