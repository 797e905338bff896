// Static members that JNI reaches while their class is not, or not yet, initialised.
// @jni
// @stress
package jni;

import static support.Report.show;

public class Statics {
    static Object announce(String name) {
        show("initialising", name);
        return name;
    }

    interface Limits {
        long LIMIT = 1L << 40;
        double RATE = 0.25;
        Object ANNOUNCED = announce("Limits");

        static int kept() { return 1; }
    }

    interface Titled extends Limits { String TITLE = "title"; }

    static class Base {
        static int hidden = 7;

        static int inherited() { return 3; }
    }

    static class Heir extends Base implements Titled { int hidden; }

    static class Starting {
        static final int ANSWER = askFromAnotherThread(Starting.class);

        static int answer() { return 42; }
    }

    static native void readInherited(Class<?> heir);

    static native int askFromAnotherThread(Class<?> asked);

    public static void main(String[] args) throws Exception {
        System.loadLibrary("jni_tests");
        readInherited(Heir.class);
        show("and then", Limits.ANNOUNCED);
        show("called while its initialiser waits", Starting.ANSWER);
    }
}
