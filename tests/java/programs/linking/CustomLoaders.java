// What the VM asks of a loader, what it remembers, and what it does with wrong answers.
// @stress
package linking;

import static support.BytesLoader.bytesOf;
import static support.Report.attempt;
import static support.Report.classify;
import static support.Report.explain;
import static support.Report.show;

import java.lang.reflect.Array;
import java.util.concurrent.Callable;
import support.BytesLoader;

public class CustomLoaders {
    public static class Counter { static int count; public static Object run() { return ++count; } }
    public static class Needed {}
    public static class Needing { public static Object run() { return new Needed[0].getClass(); } }

    /** Gives the next of its answers whenever it is asked for Needed. */
    static class Scripted extends BytesLoader {
        private final Callable<?>[] answers;
        int asked;

        Scripted(Callable<?>... answers) {
            this.answers = answers;
            withCopiesOf(Needing.class);
        }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.endsWith("$Needed")) return super.loadClass(name, resolve);
            try {
                return (Class<?>) answers[asked++].call();
            } catch (ClassNotFoundException | RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        }

        Class<?> recorded() { return findLoadedClass(Needed.class.getName()); }
    }

    static void resolveTwice(String label, Callable<?> firstAnswer) {
        Scripted loader = new Scripted(firstAnswer, () -> Needed.class);
        explain(label, () -> loader.run(Needing.class.getName()));
        explain("  again", () -> loader.run(Needing.class.getName()));
        show("  asked, recorded", loader.asked, loader.recorded());
    }

    public static void main(String[] args) throws Throwable {
        String name = Counter.class.getName();
        BytesLoader first = new BytesLoader().withCopiesOf(Counter.class);
        BytesLoader second = new BytesLoader().withCopiesOf(Counter.class);
        show("separate statics", first.run(name), first.run(name), second.run(name), Counter.run());
        Class<?> copy = first.loadClass(name);
        show("identity", copy == Counter.class, copy.getClassLoader() == first, copy.getModule().isNamed(),
            Array.newInstance(copy, 0).getClass() == Class.forName("[L" + name + ";", false, first),
            copy.arrayType().getClassLoader() == first, int[].class.getClassLoader());
        explain("cast across loaders", () -> (Counter) copy.getConstructor().newInstance());
        explain("defined twice", () -> first.define(name, bytesOf(Counter.class)));
        explain("wrong name", () -> first.define("linking.Wrong", bytesOf(Needed.class)));
        attempt("name taken from the bytes", () -> first.define(null, bytesOf(Needed.class)));
        attempt("reserved package", () -> first.define("java.lang.Mine", bytesOf(Needed.class)));
        classify("reserved package, unnamed", () -> first.define(null, bytesOf(Runnable.class)));
        explain("boot loader only", () -> Class.forName(name, false, null));
        show("built-in loaders", String.class.getClassLoader(), java.sql.Date.class.getClassLoader().getName(),
            Counter.class.getClassLoader().getName(), Counter.class.getProtectionDomain().getCodeSource() != null);

        resolveTwice("delegates", () -> Needed.class);
        resolveTwice("not found", () -> { throw new ClassNotFoundException("scripted"); });
        resolveTwice("answers null", () -> null);
        resolveTwice("answers another class", () -> String.class);
        resolveTwice("throws", () -> { throw new IllegalStateException("scripted"); });
    }
}
