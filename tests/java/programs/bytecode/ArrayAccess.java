// Loads, stores and creation of every kind of array.
// @stress
package bytecode;

import static support.Report.show;

public class ArrayAccess {
    public static void main(String[] args) {
        boolean[] booleans = new boolean[3];
        byte[] bytes = new byte[3];
        char[] chars = new char[3];
        short[] shorts = new short[3];
        int[] ints = new int[3];
        long[] longs = new long[3];
        float[] floats = new float[3];
        double[] doubles = new double[3];
        String[] strings = new String[3];
        int middle = args.length + 1;
        show("stored", booleans[middle] = true, bytes[middle] = -1, chars[middle] = 0xffff, shorts[middle] = -1,
            ints[middle] = -1, longs[middle] = -1, floats[middle] = -0f, doubles[middle] = -0.0, strings[middle] = "s");
        show("neighbours untouched", booleans, bytes, chars, shorts, ints, longs, floats, doubles, strings);
        show("extended", bytes[middle] + 0, chars[middle] + 0, shorts[middle] + 0, ints[middle] + 0L);
        show("updated", bytes[0]--, chars[0]--, longs[0]++, doubles[2] += 1.5, longs[2] = longs[middle] <<= 40);
        show("after", bytes, chars, longs, doubles);

        int index = 0;
        ints[index++] = ints[index++] + index;
        ints[index] = index = 0;
        show("evaluation order", ints, index);

        show("rectangular", new int[2][3], new long[1][2][1], new String[2][1], new byte[2][0][5], new char[0][4]);
        show("partial", new double[2][], new Object[1][2][][]);
        short[][][] cube = new short[2][3][4];
        cube[1][2][3] = 9;
        show("rows are distinct", cube, cube[0] == cube[1], cube.getClass().getName(), cube[0].getClass().getName());
        for (int length : new int[] {0, 1, 7, 8, 9, 1023, 70_000}) {
            long sum = 0;
            for (byte b : new byte[length]) sum += b + 1;
            for (long l : new long[length]) sum += l + 1;
            show("zeroed " + length, sum);
        }
    }
}
