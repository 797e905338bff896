// System.arraycopy and clone: overlap, every element size, store checks and refusals.
// @stress
package memory;

import static support.Report.attempt;
import static support.Report.show;

import java.lang.reflect.Array;
import java.util.Arrays;

public class Copying {
    static class Sheep implements Cloneable {
        byte age = 3;
        long weight = 1L << 35;
        int[] wool = {1};

        @Override public synchronized Sheep clone() throws CloneNotSupportedException { return (Sheep) super.clone(); }
    }

    static class Small {
        int number = 1;
    }

    static class Gapped extends Small {
        long wide = 2;
        Object first = "first";
        Object second = "second";
    }

    /** Its field may lie before those of its superclass. */
    static class Filled extends Gapped implements Cloneable {
        Object filler = "filler";

        @Override public Filled clone() throws CloneNotSupportedException { return (Filled) super.clone(); }
    }

    static void overlap(Object array) {
        int hash = 0;
        for (int length : new int[] {0, 1, 2, 3, 7, 8, 9, 17, 33}) {
            for (int to = 0; to < 6; to++) {
                for (int i = 0; i < 40; i++) {
                    Array.set(array, i, array instanceof char[] ? (Object) (char) i : (byte) i);
                }
                System.arraycopy(array, 3, array, to, length);
                hash = hash * 31 + Arrays.deepHashCode(new Object[] {array});
            }
        }
        show(array.getClass().getSimpleName(), hash);
    }

    static void copy(Object from, int start, Object to, int at, int length) {
        attempt("copy", () -> System.arraycopy(from, start, to, at, length));
        show("  leaves", to);
    }

    public static void main(String[] args) throws Exception {
        for (Class<?> type : new Class<?>[] {byte.class, char.class, int.class, double.class, Object.class}) {
            overlap(Array.newInstance(type, 40));
        }
        copy(new Object[] {"a", null, 3, "d"}, 0, new String[] {"w", "x", "y", "z"}, 0, 4);
        copy(new Integer[] {null, 1}, 0, new String[] {"x", "y"}, 0, 2);
        copy(new int[][] {{1}}, 0, new Cloneable[1], 0, 1);
        copy(new int[1], 0, new long[1], 0, 0);
        copy(new int[1], 0, new Object[1], 0, 1);
        copy(new Object[1], 0, new int[1], 0, 1);
        copy("text", 0, new int[1], 0, 1);
        copy(new int[1], 0, "text", 0, 1);
        copy(new int[2], 2, new int[2], 2, 0);
        copy(new int[2], 3, new int[2], 0, 0);
        copy(new int[2], -1, new int[2], 0, 1);
        copy(new byte[2], 0, new byte[2], -1, 1);
        copy(new String[2], 0, new String[2], 0, -1);
        copy(new String[2], 0, new String[2], 1, 2);
        copy(new long[2], 1, new long[2], 1, Integer.MAX_VALUE);

        Sheep sheep = new Sheep();
        int hash = sheep.hashCode();
        Sheep copy = sheep.clone();
        show("clone", copy.age, copy.weight, copy.wool == sheep.wool, Thread.holdsLock(copy), copy.hashCode() == hash);
        Filled filled = new Filled().clone();
        show("clone with a filled gap", filled.number, filled.wide, filled.first, filled.second, filled.filler);
        String[][] grid = {{"a"}, null};
        show("array clones", grid.clone(), grid.clone()[0] == grid[0], new boolean[] {true}.clone(), args.clone());
    }
}
