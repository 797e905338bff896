/** Prints the size of a reference, after enough work for the collector and the compilers to have run. */
public class References {
    static Object[] kept = new Object[1000];

    public static void main(String[] args) {
        for (int i = 0; i < 200_000; i++) kept[i % kept.length] = Integer.toString(i);
        System.gc();
        if (!kept[999].equals("199999")) throw new AssertionError(kept[999]);
        System.out.println(sun.misc.Unsafe.ARRAY_OBJECT_INDEX_SCALE + " bytes");
    }
}
