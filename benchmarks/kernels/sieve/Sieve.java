/** Tight loops of array stores and bounds checks. */
public final class Sieve extends Kernel {
    @Override long iteration() {
        long checksum = 0;
        for (int round = 0; round < 120; round++) checksum += sumOfPrimesBelow(200_000 + round);
        return checksum;
    }

    static long sumOfPrimesBelow(int limit) {
        boolean[] composite = new boolean[limit];
        long sum = 0;
        for (int n = 2; n < limit; n++) {
            if (composite[n]) continue;
            sum += n;
            for (int multiple = n + n; multiple < limit; multiple += n) composite[multiple] = true;
        }
        return sum;
    }

    public static void main(String[] args) { new Sieve().drive(args); }
}
