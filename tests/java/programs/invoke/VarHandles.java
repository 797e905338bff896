// Every access mode on every type, in fields, statics, elements and views of bytes.
package invoke;

import static support.Report.classify;
import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

public class VarHandles {
    boolean z;
    byte b;
    char c;
    short s;
    int i;
    long j;
    float f;
    double d;
    String text;
    static long shared;
    static String sharedText;

    /** Each mode starts from {@code first} and brings in {@code second}; what it returns and leaves is hashed. */
    static void exercise(String label, VarHandle handle, Object first, Object second, Object... place)
            throws Throwable {
        List<Object> seen = new ArrayList<>();
        for (VarHandle.AccessMode mode : VarHandle.AccessMode.values()) {
            if (!handle.isAccessModeSupported(mode) || mode.name().startsWith("WEAK")) continue;
            access(handle, VarHandle.AccessMode.SET, place, first);
            int values = handle.accessModeType(mode).parameterCount() - place.length;
            seen.add(access(handle, mode, place, List.of(first, second).subList(2 - values, 2).toArray()));
            seen.add(access(handle, VarHandle.AccessMode.GET, place));
        }
        show(label, seen.size(), seen.toString().hashCode(), seen.get(seen.size() - 1));
    }

    static Object access(VarHandle handle, VarHandle.AccessMode mode, Object[] place, Object... values)
            throws Throwable {
        List<Object> arguments = new ArrayList<>(List.of(place));
        arguments.addAll(List.of(values));
        return handle.toMethodHandle(mode).invokeWithArguments(arguments);
    }

    public static void main(String[] args) throws Throwable {
        var lookup = MethodHandles.lookup();
        VarHandles object = new VarHandles();
        Object[][] cases = {
            {"z", true, false}, {"b", (byte) -3, (byte) 127}, {"c", '\ufffe', 'c'}, {"s", (short) -3, (short) 999},
            {"i", -3, 1 << 30}, {"j", -3L, 1L << 40}, {"f", -0.5f, 2f}, {"d", -0.5, 1e100}, {"text", "old", "new"},
        };
        for (Object[] each : cases) {
            VarHandle field = lookup.unreflectVarHandle(VarHandles.class.getDeclaredField((String) each[0]));
            exercise("field " + each[0], field, each[1], each[2], object);
        }
        for (Object[] each : List.of(cases[1], cases[5], cases[8])) {
            Class<?> type = VarHandles.class.getDeclaredField((String) each[0]).getType();
            Object array = Array.newInstance(type, 3);
            exercise("element", MethodHandles.arrayElementVarHandle(array.getClass()), each[1], each[2], array, 1);
            show("  neighbours", array);
        }
        exercise("static", lookup.findStaticVarHandle(VarHandles.class, "shared", long.class), 5L, 9L);
        exercise("static text", lookup.findStaticVarHandle(VarHandles.class, "sharedText", String.class), "a", "b");

        VarHandle count = lookup.findVarHandle(VarHandles.class, "i", int.class);
        count.setRelease(object, 1);
        while (!count.weakCompareAndSet(object, 1, 2)) Thread.onSpinWait();
        show("direct", count.compareAndSet(object, 1, 3), (long) count.getAndAdd(object, 5), object.i);
        byte[] bytes = new byte[11];
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).set(bytes, 1, 0x0102030405060708L);
        show("unaligned view", bytes);
        exercise("direct buffer", MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN), 255, 1,
            ByteBuffer.allocateDirect(8), 4);
        classify("null holder", () -> count.get((VarHandles) null));
        classify("wrong type", () -> count.set(object, 1L));
        classify("store check", () -> MethodHandles.arrayElementVarHandle(Object[].class).set(new String[1], 0, 1));
    }
}
