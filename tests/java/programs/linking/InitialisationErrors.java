// A failed initialiser marks its class, and its subclasses, as erroneous for good.
// @stress
package linking;

import static support.Report.attempt;
import static support.Report.show;

import support.Report.Statement;

public class InitialisationErrors {
    static int runs;
    static Runnable escaped;

    static int fail(RuntimeException exception) {
        runs++;
        throw exception;
    }

    static class Broken { static int field = fail(new IllegalStateException("broken")); static void method() {} }
    static class Heir extends Broken {}
    static class Fatal { static { if (runs >= 0) throw new AssertionError("fatal"); } }
    static class Inner { static int field = fail(new ArithmeticException("inner")); }
    static class Outer { static int field = Inner.field; }

    static class Leaky implements Runnable {
        static int field = 1;

        static {
            escaped = new Leaky();
            escaped.run();
            fail(new IllegalStateException("leaky"));
        }

        @Override public void run() { show("  static read", field); }
    }

    /** The cause of a later NoClassDefFoundError differs between updates of 17, so it is left out. */
    static void again(String label, Statement use) {
        try {
            use.execute();
            show(label, "completed");
        } catch (Throwable thrown) {
            show(label, thrown);
        }
    }

    public static void main(String[] args) {
        attempt("first", () -> Broken.field);
        again("getstatic", () -> show("read", Broken.field));
        again("invokestatic", () -> Broken.method());
        again("new", () -> new Broken());
        again("forName", () -> Class.forName(Broken.class.getName()));
        again("subclass", () -> new Heir());
        again("subclass again", () -> new Heir());
        attempt("an Error is not wrapped", () -> new Fatal());
        again("after an Error", () -> new Fatal());
        attempt("nested failure is wrapped once", () -> Outer.field);
        attempt("leaks an instance", () -> new Leaky());
        again("an access that worked during initialisation", escaped::run);
        show("initialisers run", runs);
    }
}
