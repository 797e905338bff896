import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.function.Supplier;

public final class Roots {
    static Object hold(Object held) {
        Task.suspend();
        return held;
    }

    public static void keepsObjectsUntilItIsAbandoned() {
        WeakReference<?>[] watched = new WeakReference<?>[1];
        Task task = Task.suspendedIn(() -> {
            Object held = new Object();
            watched[0] = new WeakReference<>(held);
            return hold(held);
        });
        System.gc();
        Check.that(watched[0].get() != null);
        task.closeOnUnattachedThread();
        System.gc();
        Check.equal(null, watched[0].get());
    }

    public static void followsYoungObjectsAfterItHasSettled() {
        try (Task task = Task.suspendedIn(() -> hold(hold("old") + " and young"))) {
            System.gc();
            Check.allocate(8);
            task.resume(null);
            Check.allocate(8);
            Check.equal("old and young", task.resume(null));
        }
    }

    /** Defined as a hidden class, which nothing but its frames keeps. */
    static final class Unloadable implements Supplier<Object> {
        @Override public Object get() { return wait(7); }

        static Object wait(int number) { return "" + Task.suspend() + number; }
    }

    static Object runHidden(WeakReference<?>[] watched) {
        try (var in = Roots.class.getResourceAsStream("Roots$Unloadable.class")) {
            Class<?> hidden = MethodHandles.lookup().defineHiddenClass(in.readAllBytes(), true).lookupClass();
            watched[0] = new WeakReference<>(hidden);
            return ((Supplier<?>) hidden.getDeclaredConstructor().newInstance()).get();
        } catch (Exception thrown) {
            throw new AssertionError(thrown);
        }
    }

    public static void letsItsClassesGoOnlyWhenItEnds() {
        WeakReference<?>[] watched = new WeakReference<?>[1];
        try (Task task = Task.suspendedIn(() -> runHidden(watched))) {
            System.gc();
            System.gc();
            Check.that(watched[0].get() != null);
            Check.equal("seven 7", task.resume("seven "));
            System.gc();
            Check.equal(null, watched[0].get());
        }
    }
}
