// A critical section holds up collections, but neither stack dumps nor System.exit, which runs C's exit handlers.
// @jni
// @options -Xmn32m
// @exit 5
package jni;

import static support.Report.show;

import support.Threads;

public class CriticalSections {
    static native void hold(int[] array);

    static native boolean isHeld();

    public static native void letGo();

    static native void reportAtExit();

    public static Thread holding(int[] array) throws InterruptedException {
        Thread holder = Threads.start("holder", () -> hold(array));
        while (!isHeld()) Thread.sleep(1);
        return holder;
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("jni_tests");
        int[] array = new int[2];
        show("at first", array[0], array[1]); // Loading Report takes a critical section, which would have to wait.
        Thread holder = holding(array);
        Thread collector = Threads.start("collector", System::gc);
        Thread.sleep(50);
        show("dumped in", Thread.getAllStackTraces().get(holder)[0].getMethodName());
        letGo();
        holder.join();
        collector.join();
        show("written in place", array[0], array[1]);

        reportAtExit();
        holding(array);
        Threads.start("collector", System::gc);
        System.exit(5);
    }
}
