import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;

/** Does what the observers are to hear of. Its argument names the scene. */
public class Subject {
    static Object sink;

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "classes" -> classes();
            case "heap" -> heap();
            case "compilers" -> compilers();
            case "threads" -> contend("rival \"é🙂\"\n\\");
            case "traces" -> traces();
            case "methods" -> methods();
            case "instructions" -> instructions();
            case "fill" -> fill();
            default -> everything(Integer.parseInt(arguments[1]));
        }
    }

    static void everything(int status) throws Exception {
        classes();
        heap();
        compilers();
        contend("rival \"é🙂\"\n\\");
        if (status != 0) System.exit(status);
    }

    static class Followed {
        static int number = Math.abs(-7);
    }

    static class Broken {
        static int number = Integer.parseInt("none");
    }

    public static class Passing {}

    static class Loader extends ClassLoader {
        void define(String name) throws IOException {
            try (InputStream file = getResourceAsStream(name + ".class")) {
                byte[] bytes = file.readAllBytes();
                defineClass(name, bytes, 0, bytes.length);
            }
        }
    }

    static void classes() throws IOException {
        sink = Followed.number;
        try {
            sink = Broken.number;
        } catch (ExceptionInInitializerError expected) {
            new Loader().define("Subject$Passing");
        }
        System.gc();
    }

    record Cell(Cell next) {}

    static void heap() {
        Cell kept = null;
        for (int i = 0; i < 300_000; i++) {
            Cell made = new Cell(i % 4 == 0 ? kept : null);
            if (i % 4 == 0) kept = made;
            sink = made;
        }
        sink = new Cell[1000];
        System.gc();
        sink = kept;
    }

    static void fill() {
        for (Cell kept = null; ; sink = kept) kept = new Cell(kept);
    }

    static int spin(int turns, int surprise) {
        int sum = 0;
        for (int i = 0; i < turns; i++) {
            sum += i;
            if (i == surprise) sum ^= Integer.signum(sum);
        }
        return sum;
    }

    static void compilers() {
        sink = spin(3_000_000, 2_900_000);
    }

    static class Prize {}

    static void contend(String name) throws InterruptedException {
        Prize prize = new Prize();
        Thread rival = new Thread(() -> {
            synchronized (prize) {
                sink = prize;
            }
        }, name);
        synchronized (prize) {
            rival.start();
            while (rival.getState() != Thread.State.BLOCKED) Thread.sleep(1);
        }
        rival.join();
    }

    static void traces() throws InterruptedException {
        Thread main = Thread.currentThread();
        Thread reader = new Thread(() -> {
            for (int i = 0; i < 100; i++) {
                sink = main.getStackTrace()[0];
                sink = ManagementFactory.getThreadMXBean().getThreadInfo(main.getId(), 8).getStackTrace()[0];
            }
        });
        reader.start();
        reader.join();
    }

    static class Calls {
        static long outer() {
            try {
                middle();
                return 0;
            } catch (ArithmeticException expected) {
                return divide(84, 2);
            }
        }

        static synchronized void middle() {
            divide(1, 0);
        }

        static long divide(long dividend, long divisor) {
            return dividend / divisor;
        }
    }

    static class Abyss {
        static int descend(int depth) {
            return descend(depth + 1) + 1;
        }
    }

    static void methods() {
        if (Calls.outer() != 42) throw new AssertionError();
        try {
            Abyss.descend(0);
        } catch (StackOverflowError expected) {
            sink = expected;
        }
    }

    /** Nothing else in a short run takes the remainder of a double. */
    static void remainders() {
        double number = 1000;
        double divisor = 7;
        for (int i = 0; i < 5000; i++) number = number % divisor % divisor;
        sink = number;
    }

    static void instructions() throws InterruptedException {
        Thread[] threads = new Thread[4];
        for (int i = 0; i < threads.length; i++) threads[i] = new Thread(Subject::remainders);
        for (Thread each : threads) each.start();
        for (Thread each : threads) each.join();
    }
}
