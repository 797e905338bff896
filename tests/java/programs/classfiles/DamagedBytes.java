// A class file cut short at every length, and damaged in its header and constant pool.
// @asm
package classfiles;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.classify;
import static support.Report.show;

import java.nio.ByteBuffer;
import java.util.*;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.ClassReader;
import support.BytesLoader;
import support.ClassBuilder;

public class DamagedBytes {
    public static class Sample implements Runnable {
        static final long WIDE = 1L << 40;

        @Deprecated
        @Override public void run() {
            try {
                Runnable lambda = () -> System.out.println(WIDE + 0.5);
                lambda.run();
            } catch (RuntimeException e) {
                throw new Error("wrapped", e);
            }
        }
    }

    static String outcome(byte[] bytes) {
        try {
            Class<?> type = new BytesLoader().define(null, bytes);
            type.getDeclaredMethods();  // Links the class.
            return "accepted";
        } catch (LinkageError e) {
            return e.getClass().getName();
        }
    }

    static byte[] small() { return new ClassBuilder(V1_5, "Small").constructor().bytes(); }

    static void damage(String label, Consumer<ByteBuffer> change) {
        byte[] bytes = small();
        change.accept(ByteBuffer.wrap(bytes));
        show(label, outcome(bytes));
    }

    public static void main(String[] args) {
        byte[] whole = BytesLoader.bytesOf(Sample.class);
        Set<String> outcomes = new TreeSet<>();
        for (int length = 0; length < whole.length; length++) outcomes.add(outcome(Arrays.copyOf(whole, length)));
        show("truncated", outcomes);
        show("whole", outcome(whole));
        show("one byte more", outcome(Arrays.copyOf(whole, whole.length + 1)));

        damage("magic", bytes -> bytes.putInt(0, 0xcafebabf));
        for (int major = 44; major <= 62; major++) {
            int version = major;
            damage("version " + major, bytes -> bytes.putInt(4, version));
        }
        damage("version 55.7", bytes -> bytes.putInt(4, 7 << 16 | 55));
        damage("version 56.7", bytes -> bytes.putInt(4, 7 << 16 | 56));
        damage("preview", bytes -> bytes.putInt(4, 0xffff << 16 | 61));
        damage("no constants", bytes -> bytes.putShort(8, (short) 0));
        damage("too many constants", bytes -> bytes.putShort(8, (short) -1));

        ClassReader layout = new ClassReader(small());
        int name = layout.getItem(1), thisClass = layout.getItem(2), header = layout.header;
        damage("unknown tag", bytes -> bytes.put(name - 1, (byte) 2));
        damage("tag newer than the version", bytes -> bytes.put(thisClass - 1, (byte) 16));
        damage("zero in a name", bytes -> bytes.put(name + 2, (byte) 0));
        damage("broken UTF-8", bytes -> bytes.put(name + 6, (byte) 0xe2));
        damage("name longer than the file", bytes -> bytes.putShort(name, (short) -1));
        damage("class names itself", bytes -> bytes.putShort(thisClass, (short) 2));
        damage("class name out of range", bytes -> bytes.putShort(thisClass, (short) 999));
        damage("this is no class", bytes -> bytes.putShort(header + 2, (short) 1));
        damage("no superclass", bytes -> bytes.putShort(header + 4, (short) 0));
        damage("too many interfaces", bytes -> bytes.putShort(header + 6, (short) -1));
        int codeAttribute = header + 20;
        damage("attribute too long", bytes -> bytes.putInt(codeAttribute + 2, -1));
        damage("no code", bytes -> bytes.putInt(codeAttribute + 10, 0));
        damage("unknown opcode", bytes -> bytes.put(codeAttribute + 14, (byte) 0xf0));
        damage("operand out of range", bytes -> bytes.putShort(codeAttribute + 16, (short) 999));
        damage("last instruction cut", bytes -> bytes.put(codeAttribute + 18, (byte) SIPUSH));
        classify("then a sound class", () -> new BytesLoader().define("Small", small()));
    }
}
