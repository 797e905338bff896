// A security manager decides which packages a protection domain may link to, however it comes to name them.
// @options -Djava.security.manager=allow
// @stress
package library;

import static support.Report.attempt;

import java.security.*;
import java.util.concurrent.Callable;
import support.BytesLoader;

@SuppressWarnings("removal")
public class PackageAccess {
    public static class Constant implements Callable<Object> {
        @Override public Object call() { return sun.misc.Unsafe.class; }
    }

    public static class ArrayElement implements Callable<Object> {
        @Override public Object call() { return sun.misc.Unsafe[][].class; }
    }

    public static class ByName implements Callable<Object> {
        @Override public Object call() throws Exception { return Class.forName("sun.misc.Unsafe"); }
    }

    public static class FieldType implements Callable<Object> {
        public sun.misc.Unsafe field;

        @Override public Object call() { return getClass().getFields(); }
    }

    public abstract static class Supertype implements sun.misc.SignalHandler {}

    public static class Unrestricted implements Callable<Object> {
        @Override public Object call() { return java.util.BitSet.class; }
    }

    /** Its check links to classes, and so is asked about them in its turn. */
    static class Manager extends SecurityManager {
        @Override public void checkPackageAccess(String name) {
            super.checkPackageAccess(new java.util.StringJoiner("").add(name).toString());
        }
    }

    public static void main(String[] args) throws Exception {
        ProtectionDomain trusted = PackageAccess.class.getProtectionDomain();
        Policy.setPolicy(new Policy() {
            @Override public boolean implies(ProtectionDomain domain, Permission wanted) { return domain == trusted; }
        });
        Manager manager = new Manager();
        manager.checkPackageAccess("java.lang");
        System.setSecurityManager(manager);
        for (Class<?> user : new Class<?>[] {
                 Constant.class, ArrayElement.class, ByName.class, FieldType.class, Supertype.class, Unrestricted.class}) {
            attempt("untrusted " + user.getName(), () -> {
                Class<?> copy = new BytesLoader().define(null, BytesLoader.bytesOf(user));
                return ((Callable<?>) copy.getConstructor().newInstance()).call();
            });
        }
        attempt("trusted", new Constant()::call);
    }
}
