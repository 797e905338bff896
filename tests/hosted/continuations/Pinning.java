import java.util.function.Supplier;

public final class Pinning {
    static final Object LOCK = new Object();

    static void expect(Object expected, Supplier<Object> body) {
        try (Task task = new Task()) {
            Check.equal(expected, task.start(body));
        }
    }

    public static void needsAContinuation() {
        Check.equal(Task.Pin.NO_CONTINUATION, Task.whyPinned());
        Check.equal("Cannot suspend: the call does not run in a continuation", Basics.refusal(Task::suspend));
    }

    synchronized Object inMethod() { return Task.whyPinned(); }

    static Object inBlock(Object lock) {
        synchronized (lock) {
            return Task.whyPinned();
        }
    }

    /** The optimiser inlines both callees, and removes their locks. */
    static Object inRemovedLocks() { return new Pinning().inMethod() == inBlock(new Object()) ? inBlock(LOCK) : null; }

    public static void isPinnedByAMonitorInEveryTier() {
        for (int round = 0; round < 600; ++round) {
            if (round == 590) Task.compile("Pinning", "inRemovedLocks");
            expect(Task.Pin.MONITOR, Pinning::inRemovedLocks);
        }
        expect("Cannot suspend: a monitor is held", () -> Basics.refusal(Task::suspendSynchronized));
    }

    public static void letsTheCallerBlockInstead() {
        expect("blocked", () -> {
            synchronized (LOCK) {
                return Task.suspendOr("blocked");
            }
        });
    }

    static Object aroundLocks() {
        Task.suspend();
        try {
            synchronized (LOCK) {
                synchronized (Pinning.class) {
                    Check.garbage = null;
                }
                Check.equal(Task.Pin.MONITOR, Task.whyPinned());
                throw new ArithmeticException();
            }
        } catch (ArithmeticException expected) {
            return Task.suspend();
        }
    }

    public static void isFreeBeforeAndAfterALockAndUnderTheResumersLock() {
        try (Task task = Task.suspendedIn(Pinning::aroundLocks)) {
            synchronized (task) {
                Check.equal(null, task.resume(null));
            }
            Check.equal("free", task.resume("free"));
        }
    }

    public static void isPinnedByAMonitorOfJni() {
        expect(Task.Pin.NONE, () -> {
            Task.enterUnscoped(LOCK);
            Check.equal(Task.Pin.MONITOR, Task.whyPinned());
            Task.exitUnscoped(LOCK);
            return Task.whyPinned();
        });
    }

    public static void isPinnedByANativeFrame() {
        expect("Cannot suspend: a native frame is on the stack",
               () -> Task.callThroughCpp(() -> Basics.refusal(Task::suspend)));
    }

    static final class Initialized {
        static final Object FOUND = Task.whyPinned();
    }

    public static void isPinnedByAClassInitializer() { expect(Task.Pin.CLASS_INITIALIZER, () -> Initialized.FOUND); }
}
