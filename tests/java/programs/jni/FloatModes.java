// Java rounds to nearest, keeps subnormals and never traps, whatever mode its native caller is in, which keeps its own.
// The same holds after a native method that changes the mode, which HotSpot needs a flag for.
// @jni
// @options -XX:+RestoreMXCSROnJNICalls
package jni;

import static support.Report.show;

import support.Threads;

public class FloatModes {
    static volatile double tiny = Double.MIN_NORMAL, one = 1, zero = 0;

    static native void leaveIn(int mode);

    static native boolean callBack(int mode, Runnable action);

    static native void callAttached(int mode, Runnable action);

    static void compute(String where) {
        show(where, Double.doubleToLongBits(tiny / 8), one / 10 == 0.1, one / zero, zero / zero, one / tiny / tiny,
            Math.log10(zero), Math.log10(one * 1000), StrictMath.log(tiny / 8));
    }

    static void computeInNewThread() {
        try {
            Threads.start("heir", () -> compute("  in a thread that it starts")).join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) {
        System.loadLibrary("jni_tests");
        String[] modes = {"no subnormals", "rounding down", "traps"};
        for (int mode = 0; mode < modes.length; mode++) {
            show(modes[mode], callBack(mode, () -> compute("  called back")));
            callBack(mode, FloatModes::computeInNewThread);
            callAttached(mode, () -> compute("  attached"));
            leaveIn(mode);
            compute("  afterwards");
        }
    }
}
