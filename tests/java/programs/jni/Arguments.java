// Native methods with more arguments than registers, and with every type of result.
// @jni
// @stress
package jni;

import static support.Report.show;

public class Arguments {
    native double mixed(boolean a, float b, byte c, double d, char e, Object f, short g, float h, int i, double j,
        long k, float l, Object m, double n, byte o, float p, double q, float r, short s, double t, Object u, long v);

    static native boolean toBoolean(long value);
    static native byte toByte(long value);
    static native char toChar(long value);
    static native short toShort(long value);
    static native int toInt(long value);
    static native long toLong(long value);
    static native float toFloat(long value);
    static native double toDouble(long value);
    static native Object receiver();

    @Override public String toString() { return "this"; }

    public static void main(String[] args) {
        System.loadLibrary("jni_tests");
        show("result", new Arguments().mixed(true, 2.5f, (byte) -3, 4.25, '\uffff', new StringBuilder("f"),
            (short) -7, 8, -9, 10, Long.MIN_VALUE, 12, null, 14, (byte) -15, 16, 17, 18.5f,
            (short) -19, 20.125, "u", 22L << 32));
        for (long value : new long[] {0, 1, 2, 0x100, 0x7fff_ffff_8000_8080L, -1}) {
            show("from " + value, toBoolean(value) == true, toByte(value) + 0L, toChar(value) + 0L, toShort(value) + 0L,
                toInt(value) + 0L, toLong(value), toFloat(value), toDouble(value));
        }
        long sum = 0;
        for (int i = 0; i < 50_000; i++) sum += toByte(i) + (long) toDouble(i);
        show("hot", sum, receiver());
    }
}
