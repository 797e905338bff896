import java.util.Random;

/**
 * Ten of an instruction to each turn of a loop, for interpreters: a compiler folds some of them. They work on five
 * variables, since with one the wait for each result would hide the cost of dispatch.
 */
class Dispatch {
    static final int RING = 7;
    static final int[] NEXT = {1, 2, 3, 4, 5, 6, 0};
    static final Link FIRST = ring();
    static final int[] CASES = new Random(1).ints(1 << 16, 0, 4).toArray();
    static int one = 1;

    static final class Link {
        int number;
        Link next;
    }

    static Link ring() {
        Link first = new Link();
        Link last = first;
        for (int number = 1; number < RING; number++) {
            last.next = new Link();
            last = last.next;
            last.number = number;
        }
        last.next = first;
        return first;
    }

    static int addInts(int count) {
        int step = one, a = 0, b = 0, c = 0, d = 0, e = 0;
        for (int i = 0; i < count; i += 10) {
            a += step; b += step; c += step; d += step; e += step;
            a += step; b += step; c += step; d += step; e += step;
        }
        return a + b + c + d + e;
    }

    static int addDoubles(int count) {
        double step = one, a = 0, b = 0, c = 0, d = 0, e = 0;
        for (int i = 0; i < count; i += 10) {
            a += step; b += step; c += step; d += step; e += step;
            a += step; b += step; c += step; d += step; e += step;
        }
        return (int) (a + b + c + d + e);
    }

    static int readFields(int count) {
        Link a = FIRST, b = a, c = a, d = a, e = a;
        for (int i = 0; i < count; i += 10) {
            a = a.next; b = b.next; c = c.next; d = d.next; e = e.next;
            a = a.next; b = b.next; c = c.next; d = d.next; e = e.next;
        }
        return checked(count, a.number + b.number + c.number + d.number + e.number);
    }

    static int readElements(int count) {
        int[] next = NEXT;
        int a = 0, b = 0, c = 0, d = 0, e = 0;
        for (int i = 0; i < count; i += 10) {
            a = next[a]; b = next[b]; c = next[c]; d = next[d]; e = next[e];
            a = next[a]; b = next[b]; c = next[c]; d = next[d]; e = next[e];
        }
        return checked(count, a + b + c + d + e);
    }

    /** Five walkers have shared `count` steps around a ring. */
    static int checked(int count, int sumOfPlaces) { return sumOfPlaces == count / 5 % RING * 5 ? count : 0; }

    static int branch(int count) {
        int a = 0, b = 0, c = 0, d = 0, e = 0;
        for (int i = 0; i < count; i += 10) {
            if (a < count) a++; if (b < count) b++; if (c < count) c++; if (d < count) d++; if (e < count) e++;
            if (a < count) a++; if (b < count) b++; if (c < count) c++; if (d < count) d++; if (e < count) e++;
        }
        return a + b + c + d + e;
    }

    /** Each case adds one, in a way that is right for that case alone. */
    static int switchAtRandom(int count) {
        int[] cases = CASES;
        int total = 0;
        for (int i = 0; i < count; i++) {
            int chosen = cases[i & 0xffff];
            switch (chosen) {
                case 0 -> total += chosen + 1;
                case 1 -> total += chosen * chosen;
                case 2 -> total += chosen >> 1;
                default -> total += chosen ^ 2;
            }
        }
        return total;
    }
}
