import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Members of every kind, for C++ to call. */
public class Subject extends Base implements Named {
    public static final int LIMIT = 9;
    public static long total = 5;
    public static String motto = "ready";
    public static final List<String> initialised = new ArrayList<>();

    public final int id;
    public volatile double level;
    private boolean hidden = true;
    public int[] numbers = {1, 2};
    public Subject partner;

    public Subject() { this(-1); }
    public Subject(int id) { this.id = id; }
    public Subject(String id) { this(Integer.parseInt(id)); }

    @Override public String kind() { return "subject"; }
    @Override public String name() { return "number " + id; }
    public int idOf(Subject other) { return other.id; }

    public static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d) {
        return z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d;
    }

    public static String pick(int x) { return "int"; }
    public static String pick(long x) { return "long"; }
    public static String pick(double x) { return "double"; }
    public static String pick(Object x) { return "Object"; }
    public static String pick(CharSequence x) { return "CharSequence"; }
    private static String pick(String x) { return "private"; }
    public static String pick(int first, int... rest) { return "rest " + Arrays.toString(rest); }
    public static String either(String x) { return "String"; }
    public static String either(Integer x) { return "Integer"; }
    public static long twice(long x) { return 2 * x; }
    public static long count() { return ++total; }

    public static String codePoints(String text) { return Arrays.toString(text.codePoints().toArray()); }
    public static String same(String text) { return text; }
    public static Integer same(Integer number) { return number; }
    public static String[][] same(String[][] table) { return table; }
    public static Subject[] same(Subject[] subjects) { return subjects; }
    public static boolean isTheTrue(Boolean given) { return given == Boolean.TRUE; }
    public static int sum(int[] numbers) { return Arrays.stream(numbers).sum(); }
    public static void square(int[] numbers) { Arrays.setAll(numbers, i -> numbers[i] * numbers[i]); }
    public static java.time.Duration doubled(java.time.Duration time) { return time.multipliedBy(2); }

    public static void fail() { throw new IllegalStateException("outer é", new java.io.IOException("inner")); }
    public static int recurse(int depth) { return recurse(depth + 1) + 1; }
    public static void failInCircles() {
        Error one = new Error("one");
        one.initCause(new Error("two", one));
        throw one;
    }
    public static void failToClose() throws Exception {
        Exception first = new Exception("a\0b");
        AutoCloseable one = () -> { throw new Error("one", new Error("why", first)); };
        AutoCloseable two = () -> {
            Error failure = new Error("two");
            failure.addSuppressed(new Error("within"));
            throw failure;
        };
        try (two; one) {
            throw first;
        }
    }
    public static void failElsewhere(int frames) {
        StackTraceElement[] remote = {new StackTraceElement("far.Away", "run", "Away.java", 7),
                                      new StackTraceElement("far.Away", "send", null, -2)};
        Error failure = new Error("remote");
        failure.setStackTrace(java.util.Arrays.copyOf(remote, frames));
        throw failure;
    }
    public static void failOften(int times) {
        Error failure = new Error();
        for (int i = 0; i < times; i++) failure.addSuppressed(new Error("number " + i));
        throw new Error(failure);
    }
    public static void failToExplain() {
        throw new RuntimeException("plain") {
            @Override public String getMessage() { throw new Error(); }
        };
    }

    public static class Parent {
        static { initialised.add("Parent"); }
        public static int inherited() { return 1; }
    }

    public static class Child extends Parent {
        static { initialised.add("Child"); }
        public static int own = 2;
    }

    public static class Broken {
        static { Integer.parseInt("no number"); }
        public static void run() {}
    }
}

abstract class Base {
    public String kind() { return "base"; }
}

interface Named {
    String name();
    default String greeting() { return "Hello, " + name(); }
}
