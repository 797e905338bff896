import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Calls methods that have never run. Under -Xcomp that takes each through every tier while the caller waits, so a
 * compiler's time is what it adds to the figure of a VM that stops one tier lower. That includes making code
 * again when it reaches what it had left out.
 */
class Compiling {
    static final int CALLS = 40;
    static final int[] NUMBERS = {5, -3, 8, 1};
    static final int EXPECTED = new Subject0000000().hash(NUMBERS);
    static final Queue<Subject> subjects = new ArrayDeque<>();

    interface Subject {
        int hash(int[] numbers);
    }

    static void loadNewMethods(int count) throws Exception {
        Copies.write(count, "Subject0000000");
        for (int i = 0; i < count; i++) {
            subjects.add((Subject) Copies.loadNext().getDeclaredConstructor().newInstance());
        }
    }

    static int callNewMethods(int count) {
        int right = 0;
        for (int i = 0; i < count; i++) {
            Subject subject = subjects.remove();
            for (int call = 0; call < CALLS; call++) {
                if (subject.hash(NUMBERS) == EXPECTED) right++;
            }
        }
        return right / CALLS;
    }
}

/** Sorts a copy of the numbers and hashes it. Every instruction runs, so no compiler leaves any out. */
class Subject0000000 implements Compiling.Subject {
    @Override
    public int hash(int[] numbers) {
        int[] sorted = new int[numbers.length];
        for (int next = 0; next < numbers.length; next++) {
            int at = next;
            for (; at > 0 && sorted[at - 1] > numbers[next]; at--) sorted[at] = sorted[at - 1];
            sorted[at] = numbers[next];
        }
        long hash = 17;
        for (int number : sorted) {
            hash = hash * 31 + (number < 0 ? -number : number % 7);
            hash ^= hash >>> 11;
        }
        return (int) (hash ^ hash >> 32);
    }
}
