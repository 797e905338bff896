// Weak, soft and phantom references are cleared and queued when, and only when, they should be.
// @stress
package memory;

import static support.Report.show;
import static support.Threads.collectUntil;

import java.lang.ref.*;
import java.util.Map;
import java.util.WeakHashMap;

public class References {
    static Object strong;

    static class Entry extends WeakReference<Object> {
        final int[] payload = {42};

        Entry(Object referent, ReferenceQueue<Object> queue) { super(referent, queue); }
    }

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        strong = new StringBuilder("referent");
        Entry weak = new Entry(strong, queue);
        PhantomReference<Object> phantom = new PhantomReference<>(strong, queue);
        SoftReference<Object> soft = new SoftReference<>(strong);
        System.gc();
        show("strongly held", weak.get(), weak.refersTo(strong), phantom.get(), phantom.refersTo(strong), queue.poll());

        strong = null;
        System.gc();
        show("softly held, with room to spare", soft.get() != null, weak.refersTo(null), phantom.refersTo(null));

        soft.clear();
        show("unreachable", collectUntil(() -> weak.refersTo(null) && phantom.refersTo(null)));
        show("both queued", java.util.Set.of(queue.remove(), queue.remove()).equals(java.util.Set.of(weak, phantom)),
            queue.poll(), weak.payload);

        Entry byHand = new Entry("constant", queue);
        show("by hand", byHand.enqueue(), byHand.enqueue(), byHand.get(), queue.poll() == byHand);

        Map<Object, Integer> map = new WeakHashMap<>();
        Object[] keys = new Object[100];
        for (int i = 0; i < keys.length; i++) map.put(keys[i] = new Object(), i);
        for (int i = 0; i < keys.length; i += 2) keys[i] = null;
        show("weak keys", collectUntil(() -> map.size() == 50), map.get(keys[99]));

        WeakReference<String> interned = new WeakReference<>(("made at run time " + args.length).intern());
        show("interned strings die", collectUntil(() -> interned.refersTo(null)));
    }
}
