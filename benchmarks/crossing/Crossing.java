/** Both ends of the calls between C++ and Java. Every method does next to nothing, so that the call is what is timed. */
public class Crossing {
    private int step = 1;

    static int add(int a, int b) { return a + b; }
    int next(int number) { return number + step; }
    Crossing self() { return this; }
    static String same(String text) { return text; }

    static native int nativeAdd(int a, int b);
    native int nativeNext(int number);
    static native int nativeLength(String text);

    // Each returns `count`.

    static int callStatic(int count) {
        int total = 0;
        for (int i = 0; i < count; i++) total = nativeAdd(total, 1);
        return total;
    }

    static int callInstance(int count) {
        Crossing receiver = new Crossing();
        int total = 0;
        for (int i = 0; i < count; i++) total = receiver.nativeNext(total);
        return total;
    }

    static int callWithString(int count) {
        String text = "twelve chars";
        int total = 0;
        for (int i = 0; i < count; i++) total += nativeLength(text) / text.length();
        return total;
    }
}
