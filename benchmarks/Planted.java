/** Work that -Dplanted.percent lengthens by a known share, without changing its result. */
public final class Planted {
    private static final int ROUNDS = 100;
    private static final int EXTRA_ROUNDS = Integer.getInteger("planted.percent", 0);

    static volatile long state;

    public static long run() {
        for (int round = 0; round < ROUNDS + EXTRA_ROUNDS; round++) {
            state = 1;
            state = scrambled(state);
        }
        return state;
    }

    /** Each step needs the one before, so no compiler or processor can shorten the chain. */
    private static long scrambled(long bits) {
        for (int step = 0; step < 2000; step++) bits = (bits ^ bits >>> 29) * 0x2545F4914F6CDD1DL;
        return bits;
    }
}
