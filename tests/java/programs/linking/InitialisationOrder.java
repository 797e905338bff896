// What does and does not initialise a class, and in which order (JVMS 5.5).
// @stress
package linking;

import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

public class InitialisationOrder {
    static int note(String name) {
        System.out.println("  initialising " + name);
        return name.length();
    }

    interface WithDefault { int MARK = note("WithDefault"); default void method() {} }
    interface WithoutDefault extends WithDefault { int OTHER = note("WithoutDefault"); }
    interface Unused { int MARK = note("Unused"); }
    static class Parent { static int field = note("Parent"); }
    static class Child extends Parent implements WithoutDefault, Unused { static { note("Child"); } }
    static class Declarer { static int field = note("Declarer"); static void method() {} }
    static class Heir extends Declarer { static { note("Heir"); } }
    static class Passive { static final String CONSTANT = "constant"; static { note("Passive"); } }
    static class Written { static int field = note("Written"); }
    static class Reflected { static int field = note("Reflected"); }
    static class Handled { static { note("Handled"); } static void method() {} }
    static class Constructed { static { note("Constructed"); } Constructed(int argument) {} }
    static class Ping { static int value = Pong.value + 1; }
    static class Pong { static int value = Ping.value + 10; }

    static class Early {
        static final Early INSTANCE = new Early();
        static int late = 5;
        final int seen = late;
    }

    public static void main(String[] args) throws Throwable {
        show("new", new Child() != null);
        show("interface field", WithoutDefault.OTHER);
        Heir.method();
        show("inherited statics", Heir.field);
        Object array = new Passive[1][1];
        show("passive uses", Passive.CONSTANT, Passive.class, array instanceof Passive, (Passive) null,
            Class.forName(Passive.class.getName(), false, Passive.class.getClassLoader()),
            Class.forName(Passive[].class.getName()), Passive.class.getDeclaredFields().length);
        show("forName", Class.forName(Passive.class.getName()));
        Written.field = note("the stored value");
        show("putstatic", Written.field);
        new Constructed(note("the argument"));
        var field = Reflected.class.getDeclaredField("field");
        show("found", field);
        show("read", field.get(null));
        var handle = MethodHandles.lookup().findStatic(Handled.class, "method", MethodType.methodType(void.class));
        show("found", handle);
        handle.invokeExact();
        show("cycle", Ping.value, Pong.value);
        show("recursive", Early.INSTANCE.seen, new Early().seen);
    }
}
