package lib;

public class Library implements Runnable {
    /** For -Djava.system.class.loader. */
    public static class Loader extends ClassLoader {
        public Loader(ClassLoader parent) { super(parent); }
    }

    public static StackTraceElement here() { return new Throwable().getStackTrace()[0]; }

    @Override
    public void run() { System.out.println("a service"); }
}
