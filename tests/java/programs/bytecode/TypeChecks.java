// instanceof, checkcast, aastore and Class's own tests agree, over classes, interfaces and arrays.
// @stress
package bytecode;

import static support.Report.show;

import java.io.Serializable;
import java.lang.reflect.Array;

public class TypeChecks {
    interface Top {}
    interface Left extends Top {}
    interface Right extends Top {}
    static class C1 implements Left {}
    static class C2 extends C1 {}
    static class C3 extends C2 {}
    static class C4 extends C3 {}
    static class C5 extends C4 {}
    static class C6 extends C5 {}
    static class C7 extends C6 {}
    static class C8 extends C7 {}
    static class C9 extends C8 implements Right {}
    static class C10 extends C9 {}

    static final Class<?>[] TYPES = {
        Object.class, Top.class, Right.class, C2.class, C9.class, C10.class, Cloneable.class, Serializable.class,
        Object[].class, Top[].class, C9[].class, int[].class, Object[][].class, Cloneable[].class,
    };

    public static void main(String[] args) {
        Object[] values = {
            null, new Object(), "text", new C1(), new C8(), new C9(), new C10(), new int[0], new long[0], new int[0][],
            new Object[0], new C1[0], new C10[0], new Right[0], new Top[0][],
        };
        for (Object v : values) {
            show(v == null ? "null" : v.getClass().getName(), bits(v instanceof Object, v instanceof Top,
                v instanceof Right, v instanceof C2, v instanceof C9, v instanceof C10, v instanceof Cloneable,
                v instanceof Serializable, v instanceof Object[], v instanceof Top[], v instanceof C9[],
                v instanceof int[], v instanceof Object[][], v instanceof Cloneable[]));
            StringBuilder instances = new StringBuilder();
            StringBuilder stores = new StringBuilder();
            for (Class<?> type : TYPES) {
                instances.append(bits(type.isInstance(v)));
                stores.append(bits(canStore((Object[]) Array.newInstance(type, 1), v)));
            }
            show("  isInstance, store", instances, stores);
            show("  casts", bits(canCast(v, 0), canCast(v, 1), canCast(v, 2), canCast(v, 3), canCast(v, 4)));
        }
        for (Class<?> to : TYPES) {
            StringBuilder row = new StringBuilder();
            for (Class<?> from : TYPES) row.append(bits(to.isAssignableFrom(from)));
            show("assignable to " + to.getName(), row, to.isAssignableFrom(int.class));
        }
    }

    static boolean canStore(Object[] array, Object value) {
        try {
            array[0] = value;
            return true;
        } catch (ArrayStoreException e) {
            return false;
        }
    }

    static boolean canCast(Object value, int target) {
        try {
            return value == switch (target) {
                case 0 -> (C2) value;
                case 1 -> (C10) value;
                case 2 -> (Right) value;
                case 3 -> (Top[]) value;
                default -> (int[]) value;
            };
        } catch (ClassCastException e) {
            return false;
        }
    }

    static String bits(boolean... flags) {
        StringBuilder text = new StringBuilder();
        for (boolean flag : flags) text.append(flag ? '1' : '0');
        return text.toString();
    }
}
