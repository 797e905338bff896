package launcher;

/** Ends in native code, in the way that its argument names. */
public class Fatal {
    static native void giveUp();
    static native int recurse(int depth);

    public static void main(String[] args) {
        System.loadLibrary("jni_tests");
        Runnable overflow = () -> recurse(Integer.MAX_VALUE);
        switch (args[0]) {
            case "overflow" -> overflow.run();
            case "overflow-in-thread" -> new Thread(overflow).start();
            default -> giveUp();
        }
    }
}
