import java.io.InputStream;
import java.util.function.IntSupplier;

/** Work whose failure would be remembered. Each piece asks for the cancellation while it is under way. */
public class Fragile {
    static native void requestStop();

    static native void callBack();

    static int stopAndWork() throws InterruptedException {
        requestStop();
        Thread.sleep(30);
        Runaway.count(100_000);
        return 42;
    }

    static class Initialised {
        static final int VALUE;

        static {
            try {
                VALUE = stopAndWork();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static int initialise() {
        int value = Initialised.VALUE;
        Runaway.count(1);
        return value;
    }

    public static class User implements IntSupplier {
        @Override
        public int getAsInt() {
            return Used.value();
        }
    }

    public static class Used {
        public static int value() {
            return 7;
        }
    }

    /** Turns any failure into one that resolution would record. */
    static class SlowLoader extends ClassLoader {
        SlowLoader() {
            super(null);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = Fragile.class.getResourceAsStream(name + ".class")) {
                if (name.endsWith("Used")) stopAndWork();
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (Throwable failure) {
                throw new ClassNotFoundException(name, failure);
            }
        }
    }

    static IntSupplier user;

    static int load() throws Exception {
        if (user == null) user = (IntSupplier) new SlowLoader().loadClass("Fragile$User").getConstructor().newInstance();
        return user.getAsInt();
    }

    static String aroundCallBack() {
        try {
            callBack();
            return "returned";
        } catch (RuntimeException failure) {
            return failure.getClass().getSimpleName();
        }
    }
}
