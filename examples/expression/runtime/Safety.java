package vmkit.expression;

import java.lang.reflect.Proxy;
import java.util.Set;

/** Tells the objects through which an expression could reach any code at all. */
public final class Safety {
    private Safety() {}

    private static final Set<String> PACKAGES = Set.of(
            "java.lang.reflect", "java.lang.invoke", "java.lang.module", "java.beans", "sun.misc", "sun.reflect",
            "sun.reflect.generics.reflectiveObjects");

    private static final Set<String> CLASSES = Set.of(
            "java.lang.Class", "java.lang.ClassLoader", "java.lang.Module", "java.lang.ModuleLayer",
            "java.lang.ModuleLayer$Controller", "java.lang.NamedPackage", "java.lang.StackWalker",
            "java.security.ProtectionDomain", "java.util.ServiceLoader");

    /**
     * A class is judged by its topmost superclass below Object. So the answer for a class other than Object holds for
     * its subclasses too, and compiled code need not ask again.
     */
    private static final ClassValue<Boolean> REFLECTIVE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            Class<?> parent = type.getSuperclass();
            if (parent != null && parent != Object.class) return get(parent);
            if (type.isArray() || type == Proxy.class) return false;
            return CLASSES.contains(type.getName()) || PACKAGES.contains(type.getPackageName());
        }
    };

    public static void screenType(Class<?> type) {
        if (REFLECTIVE.get(type)) {
            throw new EvaluationException(
                    EvaluationException.REFUSED, type.getName() + " is refused: the host has not allowed reflection");
        }
    }

    /** {@code usual} is null, or a class that has passed. */
    public static void screen(Object value, Class<?> usual) {
        if (value != null && value.getClass() != usual) screenType(value.getClass());
    }
}
