// Hot code sees a call site's new target at once.
package invoke;

import static java.lang.invoke.MethodHandles.constant;
import static support.Report.classify;
import static support.Report.show;

import java.lang.invoke.*;
import support.Threads;

public class CallSites {
    static final MutableCallSite MUTABLE = new MutableCallSite(constant(int.class, 1));
    static final VolatileCallSite VOLATILE = new VolatileCallSite(constant(boolean.class, true));
    static final SwitchPoint SWITCH = new SwitchPoint();
    static final MethodHandle STEP = MUTABLE.dynamicInvoker();
    static final MethodHandle RUNNING = VOLATILE.dynamicInvoker();
    static final MethodHandle GUARDED = SWITCH.guardWithTest(constant(int.class, 0), constant(int.class, 1));

    public static void main(String[] args) throws Throwable {
        long steps = 0;
        int afterInvalidation = 0;
        for (int i = 0; i < 100_000; i++) {
            if (i % 30_000 == 29_999) MUTABLE.setTarget(constant(int.class, i));
            if (i == 80_000) SwitchPoint.invalidateAll(new SwitchPoint[] {SWITCH});
            steps += (int) STEP.invokeExact();
            afterInvalidation += (int) GUARDED.invokeExact();
        }
        show("sums", steps, afterInvalidation, SWITCH.hasBeenInvalidated());

        Thread spinner = Threads.start("spinner", () -> {
            while ((boolean) RUNNING.invokeExact()) Thread.onSpinWait();
        });
        Thread.sleep(50);
        VOLATILE.setTarget(constant(boolean.class, false));
        spinner.join();
        show("spinner", spinner.getState());
        classify("target of another type", () -> MUTABLE.setTarget(constant(long.class, 1)));
    }
}
