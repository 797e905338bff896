// Method handles of all nine kinds, invoked exactly and with conversions, until the library specialises them.
// @stress
package invoke;

import static java.lang.invoke.MethodType.methodType;
import static support.Report.attempt;
import static support.Report.classify;
import static support.Report.show;

import java.lang.invoke.*;
import java.util.List;

public class DirectHandles {
    interface Named { default String name() { return "Named"; } }
    static class Base implements Named { String who() { return "Base"; } }

    static class Derived extends Base {
        static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
        static volatile double shared;
        long own;

        Derived(long own) { this.own = own; }

        @Override String who() { return "Derived"; }

        private byte secret() { return -5; }

        static String mix(int a, double b, Object c, long d, float e) { return List.of(a, b, c, d, e).toString(); }

        static void fail() throws Exception { throw new Exception("checked"); }
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = Derived.LOOKUP;
        MethodType text = methodType(String.class);
        MethodHandle make = lookup.findConstructor(Derived.class, methodType(void.class, long.class));
        MethodHandle virtual = lookup.findVirtual(Base.class, "who", text);
        MethodHandle special = lookup.findSpecial(Base.class, "who", text, Derived.class);
        MethodHandle ofInterface = lookup.findVirtual(Named.class, "name", text);
        MethodHandle secret = lookup.unreflect(Derived.class.getDeclaredMethod("secret"));
        MethodHandle mix = lookup.findStatic(Derived.class, "mix",
            methodType(String.class, int.class, double.class, Object.class, long.class, float.class));
        MethodHandle get = lookup.findGetter(Derived.class, "own", long.class);
        MethodHandle set = lookup.unreflectSetter(Derived.class.getDeclaredField("own"));
        MethodHandle getStatic = lookup.findStaticGetter(Derived.class, "shared", double.class);
        MethodHandle setStatic = lookup.findStaticSetter(Derived.class, "shared", double.class);
        for (int round = 0; round <= 300; round++) {
            Derived object = (Derived) make.invokeExact((long) round);
            set.invokeExact(object, (long) get.invokeExact(object) << 33);
            setStatic.invoke((double) getStatic.invokeExact() + round);
            Object[] results = {
                (String) virtual.invokeExact((Base) object), virtual.invoke(new Base()), special.invoke(object),
                ofInterface.invoke(object), (int) secret.invoke(object), mix.invoke('a', 2, 3, 4, 5), object.own,
            };
            if (round % 150 == 0) show("round " + round, results, Derived.shared);
        }
        for (MethodHandle handle : List.of(make, virtual, special, ofInterface, secret, mix, get, set, getStatic)) {
            show("revealed", lookup.revealDirect(handle));
        }
        show("reflected", MethodHandles.reflectAs(java.lang.reflect.Method.class, virtual));
        show("with arguments", mix.invokeWithArguments(1, 2f, "three", 4, 5));
        show("array clone", MethodHandles.publicLookup()
            .findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[2]));
        show("Object's method by an interface",
            lookup.findVirtual(CharSequence.class, "hashCode", methodType(int.class)).invoke("ab"));
        show("caller-sensitive", lookup.findStatic(Class.class, "forName", methodType(Class.class, String.class))
            .invoke(Base.class.getName()));
        attempt("inexact", () -> (Object) virtual.invokeExact(new Base()));
        attempt("throws", () -> lookup.findStatic(Derived.class, "fail", methodType(void.class)).invoke());
        classify("null receiver", () -> virtual.invoke(null));
        classify("null interface receiver", () -> ofInterface.invoke(null));
        classify("wrong receiver", () -> ofInterface.invoke("text"));
        classify("no method", () -> lookup.findVirtual(Base.class, "missing", text));
        classify("no field", () -> lookup.findGetter(Derived.class, "own", int.class));
        classify("not static", () -> lookup.findStatic(Base.class, "who", text));
        classify("no access", () -> lookup.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        classify("by reflection",
            () -> MethodHandle.class.getMethod("invokeExact", Object[].class).invoke(virtual, (Object) args));
    }
}
