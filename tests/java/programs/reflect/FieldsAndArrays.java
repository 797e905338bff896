// Field and java.lang.reflect.Array, with each widening that they allow and each that they refuse.
// @stress
package reflect;

import static support.Report.classify;
import static support.Report.show;

import java.lang.reflect.Array;
import java.lang.reflect.Field;

public class FieldsAndArrays {
    static class Holder {
        boolean z;
        byte b;
        volatile char c;
        static short s;
        final int i = Integer.parseInt("1");
        volatile long j;
        float f;
        static volatile double d;
        String text;
        static final Object CONSTANT = "fixed";
    }

    static final Object[] VALUES = {true, (byte) -1, 'c', (short) -300, 70_000, 1L << 40, 1.5f, 2.5, "text", null};

    public static void main(String[] args) throws Exception {
        Holder holder = new Holder();
        for (Field field : Holder.class.getDeclaredFields()) {
            field.setAccessible(true);
            Object array = Array.newInstance(field.getType(), 1);
            for (Object value : VALUES) {
                classify(field.getName() + " = " + value, () -> {
                    field.set(holder, value);
                    return field.get(holder);
                });
                classify("  as an element", () -> {
                    Array.set(array, 0, value);
                    return Array.get(array, 0);
                });
            }
            classify("getInt", () -> Array.getInt(array, 0));
            classify("getDouble", () -> Array.getDouble(array, 0));
            classify("setShort", () -> Array.setShort(array, 0, (short) -7));
            classify("past the end", () -> Array.get(array, 1));
            show("array", array, Array.getLength(array));
        }
        show("seen by bytecode", holder.z, holder.b, holder.c, Holder.s, holder.i, holder.j, holder.f, Holder.d);
        show("dimensions", Array.newInstance(int[].class, 2, 1), Array.newInstance(String.class, 1, 0, 3).getClass());
        classify("of void", () -> Array.newInstance(void.class, 1));
        classify("no dimensions", () -> Array.newInstance(int.class, new int[0]));
        classify("256 dimensions", () -> Array.newInstance(int[].class, new int[255]));
        classify("negative", () -> Array.newInstance(int.class, 0, -1));
        classify("not an array", () -> Array.getLength("text"));
        classify("null", () -> Array.get(null, 0));
    }
}
