import java.io.IOException;
import java.io.InputStream;
import java.util.*;

/** Passes only under linking::eager. Each case has loaders of its own, which define the nested classes afresh. */
public class Eager {
    public static class Used {
        static { System.setProperty("initialised", "yes"); }
        public static void run() {}
    }

    public static class Late { public static void run() {} }

    public static class User {
        public static void useUsed() { Used.run(); }
        public static void useLate() { Late.run(); }
    }

    public static class Token {}

    public static class Library { public static void take(Token token) {} }

    public static class Client { public static void neverRun() { Library.take(null); } }

    static class Recorder extends ClassLoader {
        final Set<String> asked = new HashSet<>();
        final Set<String> withheld = new HashSet<>();

        Recorder(ClassLoader parent, String... without) {
            super(parent);
            withheld.addAll(List.of(without));
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            asked.add(name);
            if (!name.startsWith("Eager$") || withheld.contains(name)) return super.loadClass(name, resolve);
            Class<?> known = findLoadedClass(name);
            if (known != null) return known;
            beforeDefining(name);
            try (InputStream file = Eager.class.getResourceAsStream(name + ".class")) {
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException failure) {
                throw new ClassNotFoundException(name, failure);
            }
        }

        void beforeDefining(String name) throws ClassNotFoundException {}

        Class<?> link(String name) throws ClassNotFoundException { return Class.forName(name, true, this); }
    }

    static void check(boolean holds, String claim) {
        if (!holds) throw new AssertionError(claim);
    }

    static Throwable failureOf(Class<?> type, String method) throws ReflectiveOperationException {
        try {
            type.getMethod(method).invoke(null);
            return null;
        } catch (java.lang.reflect.InvocationTargetException failure) {
            return failure.getCause();
        }
    }

    static void loadsEarlyAndInitialisesLate() throws Exception {
        Recorder loader = new Recorder(null);
        Class<?> user = loader.link("Eager$User");
        check(loader.asked.contains("Eager$Used"), "linking loads what a class names");
        check(System.getProperty("initialised") == null, "but does not initialise it");
        check(failureOf(user, "useUsed") == null && System.getProperty("initialised") != null, "the first use does");
    }

    static void failsAtFirstUse() throws Exception {
        Class<?> user = new Recorder(null, "Eager$Late").link("Eager$User");
        check(failureOf(user, "useUsed") == null, "a missing class harms nothing else");
        check(failureOf(user, "useLate") instanceof NoClassDefFoundError, "and fails where it is used");
    }

    static void triesAgain() throws Exception {
        Recorder loader = new Recorder(null, "Eager$Late");
        Class<?> user = loader.link("Eager$User");
        check(loader.asked.contains("Eager$Late"), "the class was looked for");
        loader.withheld.clear();
        check(failureOf(user, "useLate") == null, "and is looked for again");
    }

    static void entersNoLoaderTwice() throws Exception {
        Recorder loader = new Recorder(null) {
            @Override
            void beforeDefining(String name) throws ClassNotFoundException {
                if (name.equals("Eager$Used")) link("Eager$User");
            }
        };
        check(loader.loadClass("Eager$Used").getClassLoader() == loader, "a loader may link classes as it works");
    }

    static void callsNoLoaderUnderALock() throws Exception {
        Recorder loader = new Recorder(null);
        synchronized (Eager.class) {
            loader.link("Eager$User");
        }
        check(!loader.asked.contains("Eager$Used"), "a thread inside the loader might wait for this lock");
    }

    static void bindsNoLoadersEarly() throws Exception {
        Recorder parent = new Recorder(null);
        Recorder child = new Recorder(parent, "Eager$Library");
        child.link("Eager$Client");
        check(child.asked.contains("Eager$Library"), "the class of the method was loaded");
        check(child.link("Eager$Token") != parent.link("Eager$Token"), "a call that never runs constrains nobody");
    }

    public static void main(String[] arguments) throws Exception {
        loadsEarlyAndInitialisesLate();
        failsAtFirstUse();
        triesAgain();
        entersNoLoaderTwice();
        callsNoLoaderUnderALock();
        bindsNoLoadersEarly();
    }
}
