// A call site gets another target while code that inlined the old one is running.
// @options -Xbatch
package compiler;

import static java.lang.invoke.MethodHandles.constant;
import static support.Report.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.lang.invoke.VolatileCallSite;
import support.Threads;

public class Retargeting {
    static final int TURNS = 60_000;

    static final MutableCallSite NUMBER = new MutableCallSite(constant(int.class, 1));
    static final MethodHandle GET_NUMBER = NUMBER.dynamicInvoker();
    static final VolatileCallSite ENDED = new VolatileCallSite(constant(boolean.class, false));
    static final MethodHandle HAS_ENDED = ENDED.dynamicInvoker();
    static final SwitchPoint POINT = new SwitchPoint();
    static final MethodHandle GUARDED = POINT.guardWithTest(constant(int.class, 3), constant(int.class, 4));
    static final VolatileCallSite EDITION = new VolatileCallSite(constant(int.class, 0));
    static final MethodHandle GET_EDITION = EDITION.dynamicInvoker();

    /** The site is here again, where a compiler cannot take it for a constant. */
    record Edition(VolatileCallSite site, MethodHandle target, int number) {}

    static volatile int spins;
    static volatile Edition coming = new Edition(EDITION, null, 0);
    static int staleCalls;

    static long around(int depth, Runnable action) throws Throwable {
        if (depth == 0) {
            action.run();
            return 0;
        }
        int before = (int) GET_NUMBER.invokeExact() + (int) GUARDED.invokeExact();
        long below = around(depth - 1, action);
        return below + 1000 * before + (int) GET_NUMBER.invokeExact() + (int) GUARDED.invokeExact();
    }

    static void warmThen(String label, Runnable action) throws Throwable {
        for (int i = 0; i < TURNS / 2; i++) around(2, () -> {});
        show(label, around(5, action), around(5, () -> {}));
    }

    static void spin() {
        try {
            while (!(boolean) HAS_ENDED.invokeExact()) spins++;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    /** Whoever has read the new target must not call the old one. */
    static void readThenCall(Edition next) throws Throwable {
        boolean hasCome = next.site().getTarget() == next.target();
        staleCalls += hasCome & (int) GET_EDITION.invokeExact() < next.number() ? 1 : 0;
        spins++;
    }

    static void raceReaders() throws InterruptedException {
        Thread reader = Threads.start("reader", () -> {
            for (Edition next; (next = coming) != null;) readThenCall(next);
        });
        for (int number = 1; number <= 4; number++) {
            coming = new Edition(EDITION, constant(int.class, number), number);
            for (int warm = spins + TURNS; spins < warm;) Thread.yield();
            EDITION.setTarget(coming.target());
        }
        coming = null;
        reader.join();
        show("stale calls", staleCalls);
    }

    public static void main(String[] args) throws Throwable {
        warmThen("the same target", () -> NUMBER.setTarget(NUMBER.getTarget()));
        warmThen("another target", () -> NUMBER.setTarget(constant(int.class, 20)));
        warmThen("a switch point", () -> SwitchPoint.invalidateAll(new SwitchPoint[] {POINT}));

        long sum = 0;
        for (int i = 0; i < 4 * TURNS; i++) {
            if (i % 20_000 == 0) NUMBER.setTarget(constant(int.class, i));
            sum += (int) GET_NUMBER.invokeExact();
        }
        show("again and again", sum);

        Thread spinner = new Thread(Retargeting::spin);
        spinner.start();
        while (spins < 8 * TURNS) Thread.sleep(1);
        ENDED.setTarget(constant(boolean.class, true));
        spinner.join();
        show("from another thread", "ended");
        raceReaders();
    }
}
