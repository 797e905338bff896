package launcher;

/** Ends in JNI's FatalError. */
public class Fatal {
    static native void giveUp();

    public static void main(String[] args) {
        System.loadLibrary("jni_tests");
        giveUp();
    }
}
