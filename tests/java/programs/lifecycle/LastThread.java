// The VM ends after its last non-daemon thread, runs the hooks, and does not wait for daemons.
// @stress
package lifecycle;

import support.Threads;

public class LastThread {
    static void daemon(Runnable body) {
        Thread thread = new Thread(body);
        thread.setDaemon(true);
        thread.start();
    }

    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        daemon(() -> {
            while (true) {}
        });
        daemon(() -> new java.util.concurrent.Semaphore(0).acquireUninterruptibly());
        Threads.start("survivor", () -> {
            main.join();
            System.gc();
            System.out.println("main is " + main.getState());
        });
    }
}
