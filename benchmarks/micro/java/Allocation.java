/** Each object is stored in a small array, so that it escapes, and dies soon. The times include the collections. */
class Allocation {
    static final int MASK = 63;
    static Object[] escaped;

    record Box(int number) {}

    static Object[] newRing() { return escaped = new Object[MASK + 1]; }

    static int objects(int count) {
        Object[] ring = newRing();
        for (int i = 1; i <= count; i++) ring[i & MASK] = new Box(i);
        return ((Box) ring[count & MASK]).number;
    }

    static int referenceArrays(int count) {
        Object[] ring = newRing();
        for (int i = 1; i <= count; i++) ring[i & MASK] = new Object[8];
        Object[] last = (Object[]) ring[count & MASK];
        return last.length == 8 && last[7] == null ? count : 0;
    }

    static int byteArrays(int count) {
        Object[] ring = newRing();
        for (int i = 1; i <= count; i++) ring[i & MASK] = new byte[4096];
        byte[] last = (byte[]) ring[count & MASK];
        return last.length == 4096 && last[4095] == 0 ? count : 0;
    }
}
