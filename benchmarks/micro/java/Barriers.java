/** Stores into the fields of 256 objects in turn. A store of an int has no barrier, and shows what the loop costs. */
class Barriers {
    static final int MASK = 255;
    static final Holder[] OLD = holders();
    static int batches;

    static {
        System.gc();  // Makes them old.
    }

    static final class Holder {
        int number;
        Object held;
    }

    static Holder[] holders() {
        Holder[] holders = new Holder[MASK + 1];
        for (int i = 0; i <= MASK; i++) holders[i] = new Holder();
        return holders;
    }

    static int storeInts(int count) {
        Holder[] holders = OLD;
        for (int i = 1; i <= count; i++) holders[i & MASK].number = i;
        int last = holders[count & MASK].number;
        holders[count & MASK].number = 0;
        return last;
    }

    static int storeIntoYoung(int count) { return store(count, holders(), new Object()); }

    static int storeOldIntoOld(int count) { return store(count, OLD, OLD[++batches & MASK]); }

    static int storeYoungIntoOld(int count) { return store(count, OLD, new Object()); }

    static int store(int count, Holder[] holders, Object target) {
        for (int i = 1; i <= count; i++) holders[i & MASK].held = target;
        return holders[count & MASK].held == target ? count : 0;
    }
}
