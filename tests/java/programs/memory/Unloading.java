// A class lives as long as its loader, an instance or a running method needs it, and no longer.
// @stress
package memory;

import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.function.Supplier;
import support.BytesLoader;

public class Unloading {
    public static class Plugin implements Supplier<Object> {
        static final Object STATIC = new Object();

        @Override
        public Object get() {
            return STATIC;
        }
    }

    static Object holder;

    static boolean isGone(WeakReference<?> reference) {
        System.gc();
        return reference.refersTo(null);
    }

    /** A compilation in progress may keep a class for a moment. */
    static boolean goesSoon(WeakReference<?> reference) throws InterruptedException {
        for (int tries = 0; tries < 20; tries++) {
            if (isGone(reference)) return true;
            Thread.sleep(25);
        }
        return false;
    }

    interface Hold {
        Object on(Class<?> type) throws Exception;
    }

    /** Returns a weak reference to what a fresh copy of the class has in its static field. */
    static WeakReference<Object> load(Class<?> type, Hold hold) throws Exception {
        holder = hold.on(type);
        Supplier<?> instance = (Supplier<?>) type.getConstructor().newInstance();
        for (int i = 0; i < 20_000; i++) instance.get();
        return new WeakReference<>(instance.get());
    }

    static Class<?> inOwnLoader() throws Exception {
        return new BytesLoader().withCopiesOf(Plugin.class).loadClass(Plugin.class.getName());
    }

    static Class<?> hidden(ClassOption... options) throws Exception {
        return MethodHandles.lookup().defineHiddenClass(BytesLoader.bytesOf(Plugin.class), true, options).lookupClass();
    }

    static void report(String label, WeakReference<?> statics) throws InterruptedException {
        boolean whileHeld = isGone(statics);
        holder = null;
        show(label, "gone while held", whileHeld, "gone afterwards", goesSoon(statics));
    }

    public static void main(String[] args) throws Exception {
        report("by its loader", load(inOwnLoader(), type -> type.getClassLoader()));
        report("by its mirror", load(inOwnLoader(), type -> type));
        report("by an instance", load(inOwnLoader(), type -> type.getConstructor().newInstance()));
        report("by an empty array", load(inOwnLoader(), type -> Array.newInstance(type, 0)));
        report("hidden, by an instance", load(hidden(), type -> type.getConstructor().newInstance()));
        report("hidden and strong", load(hidden(ClassOption.STRONG), type -> null));
    }
}
