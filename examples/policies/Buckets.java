/** Divides, allocates and calls enough to reach each example policy. */
public class Buckets {
    private static final class Entry {
        final int key;
        final Entry next;

        Entry(int key, Entry next) {
            this.key = key;
            this.next = next;
        }
    }

    private static int scramble(int number) {
        return number * 0x9E3779B9 + (number >>> 7);
    }

    private static long fillTable(int seed) {
        Entry[] table = new Entry[64];
        long sum = 0;
        for (int i = 0; i < 1000; i++) {
            int key = scramble(seed + i);
            int hash = key >>> 1;
            Entry first = table[hash % 64];
            table[hash % 64] = new Entry(key, first);
            sum += key % 16 + key % 10 + key % -8;
        }
        for (Entry entry : table) {
            for (; entry != null; entry = entry.next) sum += Integer.bitCount(entry.key & 7) == 0 ? 1 : 0;
        }
        return sum;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 1000; round++) sum += fillTable(round * 1000) * round;
        System.out.println("sum " + sum + " in " + System.getProperty("example.stage"));
    }
}
