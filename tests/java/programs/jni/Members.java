// Every Call, NewObject and field function of JNI, and those on classes and reflection.
// @jni
// @stress
package jni;

import static support.Report.classify;
import static support.Report.show;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import support.BytesLoader;

public class Members {
    interface Named { default String name() { return "Named"; } }

    static int hash(Object... values) { return java.util.Arrays.hashCode(values); }

    static class Base implements Named {
        boolean ownBoolean = true;
        static boolean sharedBoolean = false;
        byte ownByte = -1;
        static byte sharedByte = 2;
        char ownChar = '\uffff';
        static char sharedChar = 'c';
        short ownShort = -3;
        static short sharedShort = 4;
        int ownInt = -5;
        static int sharedInt = 6;
        long ownLong = -7L << 40;
        static long sharedLong = 8;
        float ownFloat = 0.5f;
        static float sharedFloat = -9;
        double ownDouble = 0.25;
        static double sharedDouble = 1e100;
        Object ownObject = "own";
        static Object sharedObject = "shared";

        Base() {}

        Base(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            ownInt = hash(z, b, c, s, i, j, f, d, t);
        }

        @Override public String toString() { return "Base " + ownInt; }

        boolean asBoolean(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(1, z, b, c, s, i, j, f, d, t) % 2 == 0;
        }

        byte asByte(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return (byte) hash(1, z, b, c, s, i, j, f, d, t);
        }

        char asChar(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return (char) hash(1, z, b, c, s, i, j, f, d, t);
        }

        short asShort(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return (short) hash(1, z, b, c, s, i, j, f, d, t);
        }

        int asInt(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(1, z, b, c, s, i, j, f, d, t);
        }

        long asLong(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(1, z, b, c, s, i, j, f, d, t) * 1000L;
        }

        float asFloat(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(1, z, b, c, s, i, j, f, d, t) / 7f;
        }

        double asDouble(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(1, z, b, c, s, i, j, f, d, t) / 7.0;
        }

        Object asObject(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return "#" + hash(1, z, b, c, s, i, j, f, d, t);
        }

        void asVoid(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            show("  called", hash(1, z, b, c, s, i, j, f, d, t));
        }

        static boolean staticBoolean(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(2, z, b, c, s, i, j, f, d, t) % 2 == 0;
        }

        static byte staticByte(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return (byte) hash(2, z, b, c, s, i, j, f, d, t);
        }

        static char staticChar(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return (char) hash(2, z, b, c, s, i, j, f, d, t);
        }

        static short staticShort(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return (short) hash(2, z, b, c, s, i, j, f, d, t);
        }

        static int staticInt(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(2, z, b, c, s, i, j, f, d, t);
        }

        static long staticLong(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(2, z, b, c, s, i, j, f, d, t) * 1000L;
        }

        static float staticFloat(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(2, z, b, c, s, i, j, f, d, t) / 7f;
        }

        static double staticDouble(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(2, z, b, c, s, i, j, f, d, t) / 7.0;
        }

        static Object staticObject(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return "#" + hash(2, z, b, c, s, i, j, f, d, t);
        }

        static void staticVoid(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            show("  called", hash(2, z, b, c, s, i, j, f, d, t));
        }
    }

    static class Derived extends Base {
        @Override public String name() { return "Derived"; }

        boolean asBoolean(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(4, z, b, c, s, i, j, f, d, t) % 2 == 0;
        }

        byte asByte(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return (byte) hash(4, z, b, c, s, i, j, f, d, t);
        }

        char asChar(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return (char) hash(4, z, b, c, s, i, j, f, d, t);
        }

        short asShort(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return (short) hash(4, z, b, c, s, i, j, f, d, t);
        }

        int asInt(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(4, z, b, c, s, i, j, f, d, t);
        }

        long asLong(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(4, z, b, c, s, i, j, f, d, t) * 1000L;
        }

        float asFloat(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(4, z, b, c, s, i, j, f, d, t) / 7f;
        }

        double asDouble(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return hash(4, z, b, c, s, i, j, f, d, t) / 7.0;
        }

        Object asObject(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            return "#" + hash(4, z, b, c, s, i, j, f, d, t);
        }

        void asVoid(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
            show("  called", hash(4, z, b, c, s, i, j, f, d, t));
        }
    }

    static native void callEveryWay(Base object, Class<?> base);

    static native void swapFields(Base object);

    static native void reflect(Method method, Field field);

    static native Class<?> define(ClassLoader loader, byte[] bytes, int length);

    public static void main(String[] args) throws Exception {
        System.loadLibrary("jni_tests");
        Base object = new Derived();
        callEveryWay(object, Base.class);
        swapFields(object);
        for (Field field : Base.class.getDeclaredFields()) show(field.getName(), field.get(object));
        reflect(Base.class.getMethod("toString"), Base.class.getDeclaredField("sharedLong"));
        byte[] bytes = BytesLoader.bytesOf(Named.class);
        ClassLoader loader = new BytesLoader();
        classify("truncated", () -> define(loader, bytes, 20));
        show("defined", define(loader, bytes, bytes.length).getClassLoader() == loader);
    }
}
