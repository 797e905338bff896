package support;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * A static method that is called by reflection. With a high sun.reflect.inflationThreshold no caller can inline it, so
 * it gets hot and is compiled by itself.
 */
public final class Apart {
    private final Method method;

    public Apart(Class<?> holder, String name) {
        Method found = null;
        for (Method each : holder.getDeclaredMethods()) {
            if (each.getName().equals(name)) found = each;
        }
        method = found;
        method.setAccessible(true);
    }

    /** Passes on what the method throws, which must be unchecked. */
    public long call(Object... arguments) {
        try {
            return ((Number) method.invoke(null, arguments)).longValue();
        } catch (InvocationTargetException e) {
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}
