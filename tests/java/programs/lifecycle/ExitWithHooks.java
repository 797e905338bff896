// System.exit from another thread runs the hooks and no finally block, whatever the other threads are doing.
// @exit 42
// @stress
package lifecycle;

import static support.Report.classify;

import support.Threads;

public class ExitWithHooks {
    static volatile Object sink;

    public static void main(String[] args) throws Exception {
        Runtime runtime = Runtime.getRuntime();
        Thread removed = new Thread(() -> System.out.println("removed hook"));
        runtime.addShutdownHook(removed);
        runtime.removeShutdownHook(removed);
        runtime.addShutdownHook(new Thread(() -> {
            System.gc();
            classify("a hook adds a hook", () -> runtime.addShutdownHook(new Thread()));
        }));
        Threads.start("busy", () -> {
            while (true) {
                sink = new int[10];
                Thread.yield();
            }
        });
        Threads.start("exiting", () -> System.exit(256 + 42));
        try {
            Thread.sleep(Long.MAX_VALUE);
        } finally {
            System.out.println("finally");
        }
    }
}
