// The security manager checks every protection domain on the stack, up to a doPrivileged.
// @options -Djava.security.manager=allow
package library;

import static support.Report.attempt;
import static support.Report.show;

import java.security.*;
import java.util.PropertyPermission;
import java.util.concurrent.Callable;
import support.BytesLoader;

@SuppressWarnings("removal")
public class Permissions {
    /** Loaded into a domain that has no permissions. */
    public static class Untrusted implements java.util.function.Function<Callable<?>, Object> {
        @Override public Object apply(Callable<?> action) {
            try {
                return action.call();
            } catch (Exception e) {
                return e;
            }
        }
    }

    static String read() { return System.getProperty("os.name"); }

    static String privileged(AccessControlContext context) {
        return AccessController.doPrivileged((PrivilegedAction<String>) Permissions::read, context);
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        var untrusted = (java.util.function.Function<Callable<?>, Object>) new BytesLoader()
            .define(null, BytesLoader.bytesOf(Untrusted.class)).getConstructor().newInstance();
        ProtectionDomain trusted = Permissions.class.getProtectionDomain();
        Policy.setPolicy(new Policy() {
            @Override public boolean implies(ProtectionDomain domain, Permission wanted) { return domain == trusted; }
        });
        System.setSecurityManager(new SecurityManager() {
            @Override public void checkPrintJobAccess() { show("class context", (Object) getClassContext()); }
        });
        System.getSecurityManager().checkPrintJobAccess();
        show("trusted", read());
        show("below untrusted code", untrusted.apply(Permissions::read));
        show("privileged", untrusted.apply(() -> privileged(null)));
        var captured = (AccessControlContext) untrusted.apply(AccessController::getContext);
        attempt("captured context", () -> captured.checkPermission(new PropertyPermission("user.home", "read")));
        attempt("privileged within it", () -> privileged(captured));
        Thread heir = (Thread) untrusted.apply(() -> new Thread(() -> attempt("inherited", Permissions::read)));
        heir.start();
        heir.join();
    }
}
