/** Throwing through a few frames, mostly without a stack trace and sometimes with one. */
public final class Exceptions extends Kernel {
    static final class Found extends Exception {
        final int value;

        Found(int value, boolean traced) {
            super(null, null, false, traced);
            this.value = value;
        }
    }

    private long unwound;

    @Override long iteration() {
        unwound = 0;
        long checksum = 0;
        for (int i = 0; i < 150_000; i++) {
            try {
                search(i % 6, i);
            } catch (Found found) {
                checksum += found.value;
            }
        }
        return checksum + unwound;
    }

    void search(int depth, int value) throws Found {
        if (depth == 0) throw new Found(value, value % 16 == 0);
        try {
            search(depth - 1, value);
        } finally {
            unwound++;
        }
    }

    public static void main(String[] args) { new Exceptions().drive(args); }
}
