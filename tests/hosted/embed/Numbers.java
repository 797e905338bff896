/** Says which numbers arrive. */
public class Numbers {
    public static float single;
    public static Integer boxed;

    static String ofBoolean(boolean given) { return "" + given; }
    static String ofByte(byte given) { return "" + given; }
    static String ofInt(int given) { return "" + given; }
    static String ofInteger(Integer given) { return "" + given; }
    static String ofFloat(float given) { return "" + given; }
    static String ofBoxedFloat(Float given) { return "" + given; }
    static String ofDouble(double given) { return "" + given; }
    static String ofFloats(float... given) { return java.util.Arrays.toString(given); }
    static String ofIntegers(Integer[] given) { return java.util.Arrays.toString(given); }
    static String afterArray(int[] unused, int plain, Integer boxed) { return plain + " " + boxed; }

    static native int wholeResult();
    static native float floatResult();
    static native Long boxedResult();
    static native void takeLong(long given);
}
