// A MaxMetaspaceSize that holds a program on HotSpot holds it here, however much of its classes is text or code that
// runs. Its loader is large enough for the classes to share their texts.
// @asm
// @options -XX:MaxMetaspaceSize=6m
package memory;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Report.show;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.ArrayList;
import java.util.List;
import support.BytesLoader;
import support.ClassBuilder;

public class MetaspaceThatSuits {
    public sealed interface Shape permits Point {}

    public record Point(long x, double y) implements Shape {
        public static Object run() {
            return new Point(1L << 40, 0.5).hashCode() + " " + List.of(Point.class.getRecordComponents());
        }
    }

    static ClassBuilder wordy(String name, String text) {
        return new ClassBuilder(V11, name).field(ACC_STATIC, "count", "I", null).entry("I", code -> {
            for (int i = 0; i < 1000; i++) {
                code.visitFieldInsn(GETSTATIC, name, "count", "I");
                code.visitFieldInsn(PUTSTATIC, name, "count", "I");
            }
            code.visitLdcInsn(text);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "hashCode", "()I", false);
            code.visitInsn(IRETURN);
        });
    }

    public static void main(String[] args) throws Throwable {
        BytesLoader large = new BytesLoader();
        List<BytesLoader> small = new ArrayList<>();
        int sum = 0;
        for (int i = 0; i < 150; i++) {
            ClassBuilder built = wordy("C" + i, String.format("%03d", i % 100).repeat(20_000));
            sum += (Integer) built.into(large).run("C" + i);
            if (i % 2 == 0) small.add(built.into(new BytesLoader()));
            if (i % 2 == 0) sum += (Integer) small.get(i / 2).run("C" + i);
        }
        show("ran", sum, small.size(), large.withCopiesOf(Shape.class, Point.class).run(Point.class.getName()));
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals("Metaspace")) show("limit", pool.getUsage().getMax());
        }
    }
}
