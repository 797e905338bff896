package support;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** What libraries use to get round the language's rules. */
public final class Unchecked {
    public static final Unsafe UNSAFE;

    static {
        try {
            UNSAFE = (Unsafe) opened(Unsafe.class, "theUnsafe").get(null);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    public static Field opened(Class<?> holder, String name) {
        try {
            Field field = holder.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new AssertionError(e);
        }
    }
}
