// Finalizers run once, may revive their object, and come between weak and phantom references.
// @stress
package memory;

import static support.Report.show;
import static support.Threads.collectUntil;

import java.lang.ref.*;
import java.util.concurrent.atomic.AtomicInteger;

@SuppressWarnings("deprecation")
public class Finalizers {
    static final AtomicInteger runs = new AtomicInteger();
    static volatile Phoenix revived;

    static class Counted implements Cloneable {
        @Override protected void finalize() {
            runs.incrementAndGet();
            throw new IllegalStateException("ignored");
        }

        Object copy() throws CloneNotSupportedException { return clone(); }
    }

    static class Heir extends Counted {}

    static class Phoenix {
        final int[] child = {1, 2, 3};
        String finalizedOn;

        @Override protected void finalize() {
            finalizedOn = Thread.currentThread().getName();
            runs.incrementAndGet();
            revived = this;
        }
    }

    static void makeGarbage() throws Exception {
        for (int i = 0; i < 10; i++) new Counted();
        new Heir().copy();
        Heir.class.getDeclaredConstructor().newInstance();
    }

    static Reference<?>[] watchPhoenix() {
        Phoenix phoenix = new Phoenix();
        return new Reference<?>[] {new WeakReference<>(phoenix), new PhantomReference<>(phoenix, null)};
    }

    static void showRevived() { show("  state", revived.child, revived.finalizedOn); }

    public static void main(String[] args) throws Exception {
        makeGarbage();
        show("new, clone and reflection", collectUntil(() -> runs.get() >= 13), runs.getAndSet(0));

        Reference<?>[] watchers = watchPhoenix();
        show("revived", collectUntil(() -> revived != null));
        showRevived();
        show("  weak, phantom cleared", watchers[0].refersTo(null), watchers[1].refersTo(null));
        revived = null;
        show("dies for good", collectUntil(() -> watchers[1].refersTo(null)));
        System.runFinalization();
        show("  finalized", runs, revived);
    }
}
