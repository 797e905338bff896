// Questions about classes that are not constants, identity hashes beside locks, and atomic references.
// @options -Xbatch
package hot;

import static support.Rounds.repeat;

import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.*;
import java.util.concurrent.atomic.AtomicReference;

public class ObjectPrimitives {
    protected static final class Nested {}

    static boolean holdsThroughout(Object lock, int depth) {
        synchronized (lock) {
            return (depth == 0 || holdsThroughout(lock, depth - 1)) && Thread.holdsLock(lock);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Runnable lambda = () -> {};
        Class<?>[] types = {Object.class, int.class, void.class, int[].class, Object[].class, Nested[][].class,
            Nested.class, List.class, ArrayList.class, Serializable.class, Map.Entry.class, lambda.getClass()};
        Object[] values = {null, "text", new int[2], new Nested[1][], new ArrayList<>(), lambda};
        repeat("classes", 1000, seen -> {
            for (Class<?> type : types) {
                for (Class<?> other : types) seen.add(type.isAssignableFrom(other));
                for (Object value : values) seen.add(type.isInstance(value));
                seen.add(type.isArray());
                seen.add(type.isPrimitive());
                seen.add(type.isInterface());
                seen.add(type.isHidden());
                seen.add(type.getModifiers());
                seen.add(type.getSuperclass() == null ? "" : type.getSuperclass().getName());
            }
        });
        repeat("refusals", 1000, seen -> {
            for (Object value : values) {
                seen.attempt(() -> seen.add(Array.getLength(value)));
                seen.attempt(() -> seen.add(Thread.holdsLock(value)));
                seen.attempt(() -> seen.add(Object.class.isAssignableFrom(value == null ? null : value.getClass())));
            }
        });
        repeat("hashes and locks", 20_000, seen -> {
            Object hashedFirst = new Object();
            Object lockedFirst = new Object();
            int early = hashedFirst.hashCode();
            int late;
            synchronized (lockedFirst) {
                late = System.identityHashCode(lockedFirst);
                seen.add(holdsThroughout(hashedFirst, 2) && holdsThroughout(lockedFirst, 2));
            }
            seen.add(early == System.identityHashCode(hashedFirst) && late == lockedFirst.hashCode());
            seen.add(Thread.holdsLock(hashedFirst) || Thread.holdsLock(lockedFirst));
            seen.add(System.identityHashCode(null));
        });
        repeat("deep locks", 200, seen -> seen.add(holdsThroughout(new Object(), 100)));

        AtomicReference<Object> old = new AtomicReference<>();
        System.gc();
        repeat("references", 30_000, seen -> {
            Object previous = old.get();
            int[] young = new int[200];
            seen.add(old.compareAndSet(young, null));
            seen.add(old.compareAndExchange(previous, young) == previous);
            seen.add(new WeakReference<Object>(young).refersTo(old.get()));
            long before = System.nanoTime();
            seen.add(System.nanoTime() - before >= 0);
        });
    }
}
