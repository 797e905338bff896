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

    synchronized native boolean diesOnceDeleted(Object argument);

    public static void main(String[] args) {
        System.loadLibrary("jni_tests");
        globalAndWeak();
        show("popped", localFrames(new StringBuilder("argument")));
        for (int i = 0; i < 100; i++) leaveLocalBehind();
        show("allocated", churn(100));
        References receiver = new References();
        for (int i = 0; i < 4; i++) show("deleted", receiver.diesOnceDeleted(new int[1]), Thread.holdsLock(receiver));
    }
}
