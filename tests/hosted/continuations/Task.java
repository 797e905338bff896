import java.util.function.Supplier;

/** A continuation of the runtime, through the natives of task_natives.cpp. */
final class Task implements AutoCloseable {
    /** In the order of vmkit::pin. */
    enum Pin { NONE, NO_CONTINUATION, MONITOR, NATIVE_FRAME, CLASS_INITIALIZER }

    /** In the order of vmkit::continuation::stage. */
    enum Stage { FRESH, RUNNING, SUSPENDED, FINISHED }

    private final long handle = create();

    static Task withThread() {
        Task task = new Task();
        giveThread(task.handle);
        return task;
    }

    /** Starts a task that is to suspend. */
    static Task suspendedIn(Supplier<Object> body) {
        Task task = new Task();
        task.start(body);
        Check.equal(Stage.SUSPENDED, task.stage());
        return task;
    }

    // These three give the body's result, or null if it has suspended.
    Object start(Supplier<Object> body) { return start(handle, body); }
    Object resume(Object value) { return resume(handle, value); }
    Object resumeThrowing(Throwable thrown) { return resumeThrowing(handle, thrown); }

    Stage stage() { return Stage.values()[stage(handle)]; }
    @Override public void close() { destroy(handle); }
    void closeOnUnattachedThread() { destroyElsewhere(handle); }

    static Pin whyPinned() { return Pin.values()[pin()]; }

    static native Object suspend();
    /** Gives `otherwise` if it is pinned. */
    static native Object suspendOr(Object otherwise);
    static native Object suspendAndThrow(Throwable thrown);
    static synchronized native Object suspendSynchronized();
    static native Object callThroughCpp(Supplier<Object> body);
    /** JNI's MonitorEnter and MonitorExit. */
    static native void enterUnscoped(Object lock);
    static native void exitUnscoped(Object lock);

    /** Of the current thread. */
    static native int optimizedFrames();
    static native boolean optimizes();
    static native void compile(String className, String method);
    static native void revert(String className, String method);
    static native long unsettled();

    private static Object run(Supplier<Object> body) { return body.get(); }

    private static native long create();
    private static native void giveThread(long handle);
    private static native Object start(long handle, Supplier<Object> body);
    private static native Object resume(long handle, Object value);
    private static native Object resumeThrowing(long handle, Throwable thrown);
    private static native int stage(long handle);
    private static native void destroy(long handle);
    private static native void destroyElsewhere(long handle);
    private static native int pin();
}
