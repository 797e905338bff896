// StackWalker with each of its options, over more frames than one batch holds.
// @stress
package exceptions;

import static java.lang.StackWalker.Option.*;
import static support.Report.attempt;
import static support.Report.show;

import java.lang.StackWalker.StackFrame;
import java.util.List;

public class StackWalking {
    static final StackWalker WALKER = StackWalker.getInstance(RETAIN_CLASS_REFERENCE);

    static class Callee {
        public static Class<?> caller() { return WALKER.getCallerClass(); }
    }

    public static List<String> names(StackWalker walker) {
        return walker.walk(frames -> frames.map(StackFrame::getMethodName).toList());
    }

    static long count(int depth, long skipped) {
        return depth == 0 ? WALKER.walk(frames -> frames.skip(skipped).count()) : count(depth - 1, skipped);
    }

    static void describe(int unused, String[] alsoUnused) {
        WALKER.forEach(frame -> show("frame", frame, frame.getDeclaringClass(), frame.getMethodType(),
            frame.getDescriptor(), frame.getByteCodeIndex(), frame.getLineNumber(), frame.isNativeMethod()));
    }

    public static void main(String[] args) throws Exception {
        describe(0, args);
        show("counts", count(0, 0), count(300, 0), count(300, 290));
        show("caller", Callee.caller(), Callee.class.getMethod("caller").invoke(null));
        var names = StackWalking.class.getMethod("names", StackWalker.class);
        show("reflection hidden", names.invoke(null, WALKER));
        show("reflection shown", names.invoke(null, StackWalker.getInstance(SHOW_REFLECT_FRAMES)));
        attempt("lambda hidden", () -> names(WALKER));
        attempt("lambda shown", () -> names(StackWalker.getInstance(SHOW_HIDDEN_FRAMES)));
        attempt("nested walks", () -> WALKER.walk(frames -> frames.map(frame -> count(20, 0) > 20).toList()));
        attempt("escaped stream", () -> WALKER.walk(frames -> frames).count());
        attempt("class not retained", () -> StackWalker.getInstance().getCallerClass());
    }
}
