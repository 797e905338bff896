// The annotation Contended outside the JDK, once that is allowed. Offsets belong to the VM, so only distances are judged.
// @options -XX:-RestrictContended -XX:ContendedPaddingWidth=256
// @stress
package memory;

import static support.Report.show;

import java.lang.reflect.Field;
import jdk.internal.vm.annotation.Contended;
import sun.misc.Unsafe;

public class ContendedFields {
    static class Groups {
        byte plain;
        @Contended("pair") Object left = "left";
        @Contended long alone;
        @Contended Object single = "single";
        @Contended("pair") int right;
        @Contended("other") byte other;
        Object plainToo = "plain";
    }

    static class Heir extends Groups {
        byte small;
    }

    static class Base {
        long first;
    }

    @Contended
    static class Whole extends Base {
        byte a;
        byte b;
    }

    static class AfterWhole extends Whole {
        byte c;
    }

    static long offset(Class<?> type, String name) throws Exception {
        Field theUnsafe = Unsafe.class.getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        for (Field each : type.getDeclaredFields()) {
            if (each.getName().equals(name)) return ((Unsafe) theUnsafe.get(null)).objectFieldOffset(each);
        }
        return offset(type.getSuperclass(), name);
    }

    /** For each field, those that are nearer to it than the padding's width. */
    static void showNeighbours(Class<?> type, int width, String... names) throws Exception {
        for (String name : names) {
            StringBuilder near = new StringBuilder();
            for (String other : names) {
                if (Math.abs(offset(type, name) - offset(type, other)) < width) near.append(' ').append(other);
            }
            show(name, near);
        }
    }

    public static void main(String[] args) throws Exception {
        showNeighbours(Heir.class, 256, "plain", "left", "alone", "single", "right", "other", "plainToo", "small");
        showNeighbours(AfterWhole.class, 256, "first", "a", "b", "c");
        showNeighbours(Thread.class, 128, "tid", "threadLocalRandomSeed", "threadLocalRandomProbe");

        Heir kept = new Heir();
        kept.left = new StringBuilder("young left");
        kept.single = new StringBuilder("young single");
        System.gc();
        show("references", kept.left, kept.single, kept.plainToo);
    }
}
