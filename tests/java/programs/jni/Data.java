// JNI's arrays, strings, direct buffers, and critical sections while another thread collects.
// @jni
// @stress
package jni;

import static support.Report.show;

import java.nio.ByteBuffer;
import support.Threads;

public class Data {
    static native Object[] makeArrays();

    static native String[] copyString(String text);

    static native void showUnconstructedString();

    static native void addPrefixSums(int[] from, long[] to);

    static native ByteBuffer wrapNativeMemory();

    static native void showBuffer(Object buffer);

    public static void main(String[] args) throws Exception {
        System.loadLibrary("jni_tests");
        show("arrays", (Object) makeArrays());
        for (String text : new String[] {"", "plain", "a\0é", "a€\ud83d\ude00"}) {
            String[] copies = copyString(text);
            show("  copies equal", copies[0].equals(text), copies[1].equals(text));
        }
        showUnconstructedString();

        int[] ones = new int[50_000];
        java.util.Arrays.fill(ones, 1);
        long[] sums = new long[ones.length];
        Thread collector = Threads.start("collector", () -> {
            for (int i = 0; i < 10; i++) System.gc();
        });
        for (int i = 0; i < 500; i++) addPrefixSums(ones, sums);
        collector.join();
        show("critical", sums[0], java.util.Arrays.stream(sums).sum());

        ByteBuffer wrapped = wrapNativeMemory();
        show("wrapped", wrapped.isDirect(), wrapped.getLong(0));
        showBuffer(wrapped.put(7, (byte) 99).slice(5, 3));
        showBuffer(ByteBuffer.allocateDirect(2).put((byte) 1));
        showBuffer(ByteBuffer.allocate(2));
        showBuffer("no buffer");
    }
}
