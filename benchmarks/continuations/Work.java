/** What both VMs run in a continuation. Each has its own `Pause`. */
public final class Work {
    static long resumptions;

    /** The frames stay put: the deepest one suspends again and again. */
    public static void stay(int depth) {
        if (depth > 1) {
            stay(depth - 1);
            --resumptions;
            return;
        }
        while (true) {
            Pause.pause();
            ++resumptions;
        }
    }

    /** The frames return after each suspension, and are called again. */
    public static void recall(int depth) {
        while (true) resumptions += descend(depth) - depth + 1;
    }

    private static int descend(int depth) {
        if (depth > 1) return descend(depth - 1) + 1;
        Pause.pause();
        return 1;
    }

    public static long resumptions() { return resumptions; }
}
