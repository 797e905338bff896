import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** What host_test.cpp runs. */
final class Hosted {
    static native double next();

    static double sum(int count) {
        double sum = 0;
        for (int i = 0; i < count; ++i) sum += next();
        return sum;
    }

    static final ReentrantLock LOCK = new ReentrantLock();

    static void holdLock() {
        LOCK.lock();
        try {
            try {
                next();
            } finally {
                next();
            }
        } finally {
            LOCK.unlock();
        }
    }

    static boolean isLocked() {
        return LOCK.isLocked();
    }

    static void parkForEver() {
        next();
        while (true) LockSupport.park();
    }
}
