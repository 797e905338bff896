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

    static final class Node {
        Node next;
    }

    static Node fillHeap() {
        Node first = null;
        for (int i = 0; i < Integer.MAX_VALUE; i++) {
            Node added = new Node();
            added.next = first;
            first = added;
        }
        return first;
    }

    public static void main(String[] args) {
        show("collected", isCollectedUnderALong());
        try {
            fillHeap();
        } catch (OutOfMemoryError full) {
            show("thrown in", full.getStackTrace()[0].getMethodName());
        }
    }
}
