import java.util.concurrent.locks.LockSupport;

/** What host_test.cpp runs. */
final class Hosted {
    static native double next();

    static double sum(int count) {
        double sum = 0;
        for (int i = 0; i < count; ++i) sum += next();
        return sum;
    }

    static void parkForEver() {
        next();
        while (true) LockSupport.park();
    }
}
