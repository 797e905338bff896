// Exceptions into, out of and through native code, and endless recursion through it.
// @jni
// @options -Xss512k
// @stderr
package jni;

import static support.Report.attempt;
import static support.Report.classify;
import static support.Report.show;

public class Exceptions {
    static native long throwNew(Class<?> type, boolean withMessage);

    static native Object runAndRethrow(Runnable action);

    static native void runAndDescribe(Runnable action);

    static native int down(int depth);

    static int up(int depth) { return depth == 0 ? 0 : down(depth - 1) + 1; }

    static void fail() { throw new IllegalStateException("from Java"); }

    public static void main(String[] args) {
        System.loadLibrary("jni_tests");
        attempt("checked", () -> throwNew(java.io.IOException.class, true));
        attempt("no message", () -> throwNew(Error.class, false));
        attempt("rethrown", () -> runAndRethrow(Exceptions::fail));
        attempt("nothing thrown", () -> runAndRethrow(() -> {}) != null);
        runAndDescribe(Exceptions::fail);
        for (int round = 0; round < 2; round++) {
            classify("endless", () -> up(-1));
            show("finite", up(20));
        }
    }
}
