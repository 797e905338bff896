// An uncaught exception goes to its thread's handler, or to stderr. Only main's sets the exit code.
// @exit 1
// @stderr
// @stress
package lifecycle;

public class UncaughtExceptions {
    static void die(String name, Thread.UncaughtExceptionHandler handler) throws InterruptedException {
        Thread thread = new Thread(() -> {
            throw new IllegalStateException(name);
        }, name);
        thread.setUncaughtExceptionHandler(handler);
        thread.start();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        die("handled",
            (thread, thrown) -> System.out.println(thread.getName() + " " + thread.isAlive() + " " + thrown));
        die("unhandled", null);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        throw new Exception("from main", new Error("its cause"));
    }
}
