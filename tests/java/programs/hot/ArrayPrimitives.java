// Copying, comparing, filling and checksums, in loops that first succeed until they are compiled and then fail.
// @options -Xbatch
package hot;

import static support.Rounds.repeat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import support.Rounds;

public class ArrayPrimitives {
    static final int[] LENGTHS = {0, 1, 3, 4, 7, 8, 15, 16, 17, 63, 64, 65, 127, 128, 200};

    static void copy(Rounds seen, Object source, int from, Object target, int to, int count) {
        seen.attempt(() -> System.arraycopy(source, from, target, to, count));
    }

    static void fill(Rounds seen, byte[] bytes, char[] characters, int[] numbers, int from, int to) {
        seen.attempt(() -> Arrays.fill(bytes, (byte) -3));
        seen.attempt(() -> Arrays.fill(bytes, from, to, (byte) 4));
        seen.attempt(() -> Arrays.fill(characters, '\ufffe'));
        seen.attempt(() -> Arrays.fill(characters, from, to, 'x'));
        seen.attempt(() -> Arrays.fill(numbers, Integer.MIN_VALUE));
        seen.attempt(() -> Arrays.fill(numbers, from, to, 77));
        seen.add(Arrays.hashCode(bytes) + 31L * Arrays.hashCode(characters) + 961L * Arrays.hashCode(numbers));
    }

    public static void main(String[] arguments) throws Exception {
        repeat("copies", 20_000, seen -> {
            long[] numbers = {1, 2, 3, 4, 5};
            copy(seen, numbers, 0, numbers, 1, 4);
            copy(seen, numbers, 2, numbers, 0, 3);
            copy(seen, numbers, 5, numbers, 5, 0);
            Object[] objects = {"a", null, "c", 4};
            String[] strings = new String[4];
            copy(seen, objects, 0, strings, 1, 3);
            copy(seen, strings, 0, objects, 0, 2);
            seen.add(Arrays.hashCode(numbers) + 31L * Arrays.hashCode(objects) + 961L * Arrays.hashCode(strings));
        });
        repeat("bad copies", 1000, seen -> {
            Object[] objects = {"a", null, 3, "d"};
            String[] strings = {"w", "x", "y", "z"};
            copy(seen, objects, 0, strings, 0, 4);
            seen.add(Arrays.hashCode(strings));
            copy(seen, objects, 1, strings, 0, 4);
            copy(seen, objects, 1, objects, 1, Integer.MAX_VALUE);
            copy(seen, objects, 0, strings, -1, 0);
            copy(seen, new int[1], 0, new float[1], 0, 0);
            copy(seen, new int[1], 0, objects, 0, 1);
            copy(seen, "text", 0, "text", 0, 0);
            copy(seen, null, 0, objects, 0, 0);
        });
        repeat("fills", 1500, seen -> {
            for (int size : LENGTHS) fill(seen, new byte[size], new char[size], new int[size], size / 3, size - size / 4);
        });
        repeat("bad fills", 200, seen -> {
            fill(seen, null, null, null, 0, 0);
            for (int[] range : new int[][] {{-1, 2}, {3, 2}, {0, 5}, {5, 5}}) {
                fill(seen, new byte[4], new char[4], new int[4], range[0], range[1]);
            }
        });
        repeat("mismatches", 20, seen -> {
            for (int size : LENGTHS) {
                for (int at = 0; at <= size; at++) {
                    byte[] bytes = new byte[size + 1];
                    char[] characters = new char[size + 1];
                    int[] numbers = new int[size + 1];
                    long[] wide = new long[size + 1];
                    wide[at] = (long) (numbers[at] = (characters[at] = (char) ((bytes[at] = -128) << 8)) << 16) << 32;
                    seen.add(Arrays.mismatch(bytes, new byte[size]) + Arrays.compare(bytes, 1, size + 1, bytes, 0, size));
                    seen.add(Arrays.mismatch(characters, new char[size]));
                    seen.add(Arrays.mismatch(characters, 1, size + 1, characters, 0, size));
                    seen.add(Arrays.mismatch(numbers, new int[size]) + Arrays.compare(numbers, 1, size + 1, numbers, 0, size));
                    seen.add(Arrays.mismatch(wide, new long[size]) + Arrays.compare(wide, 1, size + 1, wide, 0, size));
                }
            }
        });

        byte[] noise = new byte[400];
        new Random(5).nextBytes(noise);
        ByteBuffer direct = ByteBuffer.allocateDirect(noise.length).put(noise);
        repeat("checksums", 100, seen -> {
            for (Checksum sum : new Checksum[] {new CRC32(), new CRC32C()}) {
                for (int size = 0; size < 390; size++) {
                    sum.update(noise, size % 7, size);
                    sum.update(size - 200);
                    sum.update(direct.clear().position(size % 5).limit(size % 5 + size));
                    seen.add(sum.getValue());
                }
            }
        });
    }
}
