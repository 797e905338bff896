// A frame lets go of an object whose variable a long has overwritten, and says where the heap ran out.
// @options -Xmx24m
package memory;

import static support.Report.show;

import java.lang.ref.WeakReference;

public class WhatFramesHold {
    static WeakReference<Object> watched;

    static boolean isCollectedUnderALong() {
        {
            int size = 10;
            Object second = new byte[size];
            watched = new WeakReference<>(second);
        }
        long both = System.nanoTime();
        System.gc();
        return both != 0 && watched.get() == null;
    }

    static int fillHeap() {
        Object[] chain = null;
        for (int i = 0; i < Integer.MAX_VALUE; i++) chain = new Object[] {chain};
        return chain.length;
    }

    public static void main(String[] args) {
        show("collected", isCollectedUnderALong());
        for (int round = 0; round < 3; round++) {
            try {
                fillHeap();
            } catch (OutOfMemoryError full) {
                show("thrown in", full.getStackTrace()[0].getMethodName());
            }
        }
    }
}
