/** Loads, allocates and stores two million times each, in a way that no optimiser can shorten. */
public class Stores {
    public static void main(String[] arguments) {
        int[][] ring = new int[1024][1];
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++) {
            sum += ring[i & 1023][0];
            ring[i & 1023] = new int[] {1};
        }
        System.out.println(sum);
    }
}
