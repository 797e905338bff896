// Optimised code that has inlined a plug-in does not keep the plug-in's loader alive, and works on once it has gone.
// @options -Xbatch
package compiler;

import static support.Report.show;

import java.lang.ref.WeakReference;
import java.util.function.IntUnaryOperator;
import support.BytesLoader;

public class DyingCode {
    public static class Plugin implements IntUnaryOperator {
        static final int[] TABLE = {1, 2, 3, 4};

        @Override
        public int applyAsInt(int index) {
            return TABLE[index & 3];
        }
    }

    static int apply(IntUnaryOperator operator, int i) {
        return operator.applyAsInt(i) + 1;
    }

    static long total(IntUnaryOperator operator) {
        long sum = 0;
        for (int i = 0; i < 150_000; i++) {
            sum += apply(operator, i);
            if (i % 50_000 == 49_999) System.gc();
        }
        return sum;
    }

    static WeakReference<ClassLoader> runPlugin() throws Exception {
        Class<?> type = new BytesLoader().withCopiesOf(Plugin.class).loadClass(Plugin.class.getName());
        show("total", total((IntUnaryOperator) type.getConstructor().newInstance()));
        return new WeakReference<>(type.getClassLoader());
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 3; round++) {
            WeakReference<ClassLoader> loader = runPlugin();
            for (int tries = 0; tries < 20 && !loader.refersTo(null); tries++) {
                System.gc();
                Thread.sleep(10);
            }
            show("unloaded", loader.refersTo(null));
        }
        show("afterwards", total(i -> i & 7));
    }
}
