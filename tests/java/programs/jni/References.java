// JNI's local, global and weak references across collections.
// @jni
// @options -Xmx32m
// @stress
package jni;

import static support.Report.show;

public class References {
    static native void globalAndWeak();

    static native Object localFrames(Object argument);

    static native long churn(int rounds);

    static native void leaveLocalBehind();

    public static void main(String[] args) {
        System.loadLibrary("jni_tests");
        globalAndWeak();
        show("popped", localFrames(new StringBuilder("argument")));
        for (int i = 0; i < 100; i++) leaveLocalBehind();
        show("allocated", churn(100));
    }
}
