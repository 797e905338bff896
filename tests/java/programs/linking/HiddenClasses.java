// Hidden classes: unnamed to others, optionally nestmates, with class data, absent from stack traces.
// @stress
package linking;

import static java.lang.invoke.MethodHandles.Lookup.ClassOption.NESTMATE;
import static support.Report.classify;
import static support.Report.explain;
import static support.Report.show;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.List;
import java.util.concurrent.Callable;
import support.BytesLoader;

public class HiddenClasses {
    private static String secret = "secret";

    static class Template implements Callable<Object> {
        static { System.out.println("  initialised"); }

        final int constant = Integer.parseInt("1");

        @Override public Object call() throws Exception {
            show("  self", Template.class == getClass(), new Template().getClass().isHidden(), helper());
            show("  data", MethodHandles.classData(MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, String.class));
            show("  top of the stack", new Throwable().getStackTrace()[0]);
            return secret;
        }

        private static int helper() { return 3; }
    }

    /** In a descriptor, the name in a hidden class's file is that of the ordinary class, which `this` is not. */
    static class StoresItself {
        StoresItself same = this;
    }

    static class ReturnsItself {
        ReturnsItself self() { return this; }
    }

    static class PassesItself {
        void pass(PassesItself ordinary) { pass(this); }
    }

    static class UsesNamesake {
        Object widen(UsesNamesake ordinary) { return ordinary; }
    }

    static Object call(Lookup hidden) throws Exception {
        return ((Callable<?>) hidden.lookupClass().getDeclaredConstructor().newInstance()).call();
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = BytesLoader.bytesOf(Template.class);
        Lookup lookup = MethodHandles.lookup();
        Lookup mate = lookup.defineHiddenClass(bytes, false, NESTMATE);
        Class<?> type = mate.lookupClass();
        show("defined", type.isHidden(), type.getName().replaceAll("/.+", "/suffix"), type.getCanonicalName(),
            type.getNestHost(), type.getPackageName(), type.descriptorString().replaceAll("\\..+;", ".suffix;"),
            type.arrayType().isHidden(), type.arrayType().getName().replaceAll("/.+;", "/suffix;"));
        explain("nestmate", () -> call(mate));
        Lookup loner = lookup.defineHiddenClassWithClassData(bytes, "class data", true);
        show("its own host", loner.lookupClass().getNestHost() == loner.lookupClass(), loner.lookupClass() != type);
        explain("no nestmate", () -> call(loner));
        explain("by name", () -> Class.forName(type.getName()));
        explain("finals are trusted", () -> {
            var field = type.getDeclaredField("constant");
            field.setAccessible(true);
            field.setInt(type.getDeclaredConstructor().newInstance(), 2);
        });
        for (Class<?> each : List.of(StoresItself.class, ReturnsItself.class, PassesItself.class, UsesNamesake.class)) {
            classify(each.getName(), () -> lookup.defineHiddenClass(BytesLoader.bytesOf(each), true) != null);
        }
        explain("other package", () -> lookup.defineHiddenClass(BytesLoader.bytesOf(BytesLoader.class), true));
    }
}
