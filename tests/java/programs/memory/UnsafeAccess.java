// sun.misc.Unsafe, on and off the heap. Offsets and scales belong to the VM, so none is printed.
// @stress
package memory;

import static support.Report.classify;
import static support.Report.show;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class UnsafeAccess {
    static class Holder {
        static Object shared = "initial";
        byte b = 1;
        int i = 2;
        long j = 3;
        double d = 4;
        Object reference = "five";
    }

    static class Lazy {
        static final long LIMIT = 1L << 40;

        static { System.out.println("  Lazy initialised"); }
    }

    static Unsafe unsafe;

    static long offset(String name) throws Exception {
        return unsafe.objectFieldOffset(Holder.class.getDeclaredField(name));
    }

    static void fields() throws Exception {
        Holder holder = (Holder) unsafe.allocateInstance(Holder.class);
        show("no constructor ran", holder.b, holder.i, holder.reference);
        unsafe.putByte(holder, offset("b"), (byte) -1);
        unsafe.putDoubleVolatile(holder, offset("d"), 0.5);
        unsafe.putOrderedObject(holder, offset("reference"), new StringBuilder("young"));
        System.gc();
        show("atomics", unsafe.compareAndSwapInt(holder, offset("i"), 0, 7),
            unsafe.compareAndSwapInt(holder, offset("i"), 0, 8), unsafe.getAndAddLong(holder, offset("j"), 1L << 40),
            unsafe.getAndSetObject(holder, offset("reference"), "swapped"),
            unsafe.compareAndSwapObject(holder, offset("reference"), null, "never"));
        show("fields", holder.b, holder.i, holder.j, holder.d, holder.reference);
        Field shared = Holder.class.getDeclaredField("shared");
        Object base = unsafe.staticFieldBase(shared);
        System.gc();
        show("static", unsafe.getAndSetObject(base, unsafe.staticFieldOffset(shared), "changed"), Holder.shared);
    }

    static void memory() {
        String[] texts = {"a", "b", "c"};
        show("element",
            unsafe.getObject(texts, Unsafe.ARRAY_OBJECT_BASE_OFFSET + 2L * Unsafe.ARRAY_OBJECT_INDEX_SCALE));
        long block = unsafe.allocateMemory(16);
        unsafe.setMemory(block, 16, (byte) 0x11);
        unsafe.putLong(block + 3, 0x0807060504030201L);
        block = unsafe.reallocateMemory(block, 1 << 20);
        byte[] bytes = new byte[13];
        unsafe.copyMemory(null, block, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 1, 12);
        show("off the heap", bytes, unsafe.getShort(block + 4),
            unsafe.getInt(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 5L));
        unsafe.freeMemory(block);
        show("machine", unsafe.addressSize(), unsafe.pageSize());
    }

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe = (Unsafe) instance.get(null);
        fields();
        memory();
        Field limit = Lazy.class.getDeclaredField("LIMIT");
        show("constant before initialisation",
            unsafe.getLong(unsafe.staticFieldBase(limit), unsafe.staticFieldOffset(limit)));
        classify("allocation initialises", () -> unsafe.allocateInstance(Lazy.class).getClass());
        for (Class<?> type : new Class<?>[] {Number.class, Runnable.class, int[].class, int.class, Class.class}) {
            classify("allocate " + type, () -> unsafe.allocateInstance(type));
        }
        classify("too much", () -> unsafe.allocateMemory(1L << 60));
        classify("throw", () -> unsafe.throwException(new java.io.IOException()));
    }
}
