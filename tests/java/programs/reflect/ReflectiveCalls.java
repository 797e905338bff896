// Method.invoke and Constructor.newInstance, by the VM for 15 calls and by generated accessors after.
// @stress
package reflect;

import static support.Report.classify;
import static support.Report.show;

import java.lang.reflect.Method;
import java.util.List;

public class ReflectiveCalls {
    interface Greeter { default String greet() { return "default"; } }
    abstract static class Base { String who() { return "Base"; } }

    static class Target extends Base implements Greeter {
        final long seed;

        private Target(long seed) {
            if (seed < 0) throw new IllegalArgumentException("negative");
            this.seed = seed;
        }

        @Override String who() { return "Target"; }

        private String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, int[] array) {
            return "" + z + b + c + s + i + j + f + d + array.length + seed;
        }

        static double widened(double value) { return value; }

        static byte narrow() { return -1; }

        static void fails() throws java.io.IOException { throw new java.io.IOException("checked"); }
    }

    public static void main(String[] args) throws Exception {
        var constructor = Target.class.getDeclaredConstructor(long.class);
        Method all = Target.class.getDeclaredMethod("all", boolean.class, byte.class, char.class, short.class,
            int.class, long.class, float.class, double.class, int[].class);
        Method who = Base.class.getDeclaredMethod("who");
        Method greet = Greeter.class.getMethod("greet");
        Method widened = Target.class.getDeclaredMethod("widened", double.class);
        Method narrow = Target.class.getDeclaredMethod("narrow");
        Method fails = Target.class.getDeclaredMethod("fails");
        for (int round = 0; round < 20; round++) {
            Target target = constructor.newInstance(round);
            show("round", all.invoke(target, true, (byte) -2, 'c', (byte) 4, 'A', 6, 7L, 8f, new int[9]),
                who.invoke(target), greet.invoke(target), narrow.invoke("ignored").getClass());
            Object argument = List.of((byte) 1, 'a', (short) 2, 3, 4L, 5f, 6.0).get(round % 7);
            show("  widened", widened.invoke(null, argument));
            classify("  throws", () -> fails.invoke(null));
            if (round % 19 != 0) continue;
            classify("  constructor throws", () -> constructor.newInstance(-1));
            classify("  null receiver", () -> who.invoke(null));
            classify("  too many", () -> who.invoke(target, 1));
            classify("  no narrowing", () -> constructor.newInstance(1.0));
            classify("  no boolean", () -> widened.invoke(null, true));
            classify("  null for a primitive", () -> widened.invoke(null, (Object) null));
            classify("  wrong receiver", () -> who.invoke("text"));
        }
        classify("abstract", () -> Base.class.getDeclaredConstructor().newInstance());
        classify("private to another", () -> Runtime.class.getDeclaredConstructor().newInstance());
        show("native and caller-sensitive", Object.class.getMethod("getClass").invoke(args),
            Class.class.getMethod("forName", String.class).invoke(null, Target.class.getName()));
    }
}
