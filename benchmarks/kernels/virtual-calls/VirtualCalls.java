/** Virtual and interface calls at sites that see one, two and many classes. */
public final class VirtualCalls extends Kernel {
    interface Step { int apply(int value); }

    abstract static class Operation implements Step { abstract int undo(int value); }

    static final class Add extends Operation {
        @Override public int apply(int value) { return value + 7; }

        @Override int undo(int value) { return value - 7; }
    }

    static final class Flip extends Operation {
        @Override public int apply(int value) { return value ^ 0x5555; }

        @Override int undo(int value) { return value ^ 0x5555; }
    }

    static final class Rotate extends Operation {
        @Override public int apply(int value) { return value << 3 | value >>> 29; }

        @Override int undo(int value) { return value >>> 3 | value << 29; }
    }

    static final class Negate extends Operation {
        @Override public int apply(int value) { return -value; }

        @Override int undo(int value) { return -value; }
    }

    @Override long iteration() {
        Operation[] operations = {new Add(), new Flip(), new Rotate(), new Negate()};
        Step[] steps = operations;
        long checksum = 0;
        for (int i = 0; i < 6_000_000; i++) {
            int value = steps[0].apply(i);
            value = operations[i & 1].undo(value);
            value = steps[i & 3].apply(value);
            checksum += operations[i >> 2 & 3].undo(value);
        }
        return checksum;
    }

    public static void main(String[] args) { new VirtualCalls().drive(args); }
}
