import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Runs the public static methods of the classes that it is given, and has what they share. */
public final class Check {
    static volatile Object garbage;

    public static void main(String[] classNames) throws Exception {
        for (String name : classNames) {
            Method[] methods = Class.forName(name).getDeclaredMethods();
            Arrays.sort(methods, Comparator.comparing(Method::getName));
            int ran = 0;
            for (Method each : methods) {
                if (!Modifier.isPublic(each.getModifiers())) continue;
                each.invoke(null);
                ++ran;
            }
            that(ran > 0);
        }
    }

    static void that(boolean holds) {
        if (!holds) throw new AssertionError();
    }

    static void equal(Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) throw new AssertionError("expected " + expected + ", got " + actual);
    }

    static <T extends Throwable> T fails(Class<T> expected, Runnable action) {
        try {
            action.run();
        } catch (Throwable thrown) {
            if (expected.isInstance(thrown)) return expected.cast(thrown);
            throw thrown;
        }
        throw new AssertionError("no " + expected.getName());
    }

    static <T> T unchecked(Callable<T> action) {
        try {
            return action.call();
        } catch (Exception thrown) {
            throw new AssertionError(thrown);
        }
    }

    static <T> T onNewThread(long stackSize, Callable<T> action) {
        FutureTask<T> result = new FutureTask<>(action);
        new Thread(null, result, "other", stackSize).start();
        return unchecked(result::get);
    }

    static <T> T onNewThread(Callable<T> action) { return onNewThread(0, action); }

    static void allocate(int mebibytes) {
        for (int i = 0; i < mebibytes * 16; ++i) garbage = new byte[64 * 1024];
    }
}
