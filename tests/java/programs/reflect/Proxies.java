// Dynamic proxies, in a dynamic module and in the interface's own package.
// @stress
package reflect;

import static support.Report.classify;
import static support.Report.show;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.function.LongBinaryOperator;

public class Proxies {
    interface Local {
        int wrongType();

        void undeclared();

        default String twice(String text) { return text + text; }
    }

    public static void main(String[] args) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            show("  called", method.getName(), arguments);
            return switch (method.getName()) {
                case "applyAsLong" -> (Long) arguments[0] * (Long) arguments[1];
                case "undeclared" -> throw new java.io.IOException();
                case "twice" -> InvocationHandler.invokeDefault(proxy, method, arguments);
                default -> "text";
            };
        };
        ClassLoader loader = Proxies.class.getClassLoader();
        var open = (LongBinaryOperator)
            Proxy.newProxyInstance(loader, new Class<?>[] {LongBinaryOperator.class}, handler);
        show("public", open.applyAsLong(1L << 33, 3), open.toString(), open.getClass().getModule().isNamed());
        var local = (Local) Proxy.newProxyInstance(loader, new Class<?>[] {Local.class, Runnable.class}, handler);
        show("local", local.twice("ab"), local.getClass().getPackageName(), Proxy.isProxyClass(local.getClass()));
        classify("wrong type", () -> local.wrongType());
        classify("undeclared", () -> local.undeclared());
        classify("second interface", () -> ((Runnable) local).run());
    }
}
