// How native methods find their code: by mangled name, or by RegisterNatives, which also redirects hot callers.
// @jni
// @stress
package jni;

import static support.Report.classify;
import static support.Report.show;

public class Binding {
    static class Registered {
        static native int scale(int value);

        static native int nested();

        static int plain(int value) { return value; }
    }

    static native int overloaded();

    static native int overloaded(int[] array, String text);

    static native int under_scoreé();

    static native void rebind(Class<?> type);

    static native int unbind(Class<?> type);

    static long hot() {
        long sum = 0;
        for (int i = 0; i < 30_000; i++) sum += Registered.scale(i);
        return sum;
    }

    public static void main(String[] args) {
        classify("before loading", () -> overloaded());
        classify("missing library", () -> System.loadLibrary("no_such_library"));
        System.loadLibrary("jni_tests");
        System.loadLibrary("jni_tests");
        show("by name", overloaded(), overloaded(null, null), under_scoreé(), Registered.nested());
        show("registered", hot());
        rebind(Registered.class);
        show("registered again", hot());
        show("unregistered", unbind(Registered.class), Registered.nested());
        classify("unbound", () -> hot());
    }
}
