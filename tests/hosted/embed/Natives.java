import java.util.concurrent.Callable;

/** What C++ implements, and the Java that calls it. */
public class Natives {
    public int base = 100;

    static native int add(int a, int b);
    static native double add(double a, double b);
    static native String greet(String name, long times);
    static native void fill(byte[] bytes);
    static native void act();
    static native Runnable task();
    static native int version();
    native int offset(int by);
    static int plain() { return 0; }

    static long addMany(int count) {
        long total = 0;
        for (int i = 0; i < count; i++) total += add(i, 1);
        return total;
    }

    static Throwable thrownBy(Runnable action) {
        try {
            action.run();
            return null;
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    static String run(Runnable action) { action.run(); return "Runnable"; }
    static String run(Callable<?> action) throws Exception { return "Callable " + action.call(); }

    interface General { Object get(); }
    interface Particular { String get(); }
    interface Both extends General, Particular {}

    static String askBoth(Both both) { return ((General) both).get() + ((Particular) both).get(); }
}
