// -XX:MaxJavaStackTraceDepth cuts stack traces short.
// @options -XX:MaxJavaStackTraceDepth=5 -Xss8m
package exceptions;

import static support.Report.show;

public class ShortTraces {
    static int framesAt(int depth) {
        return depth == 0 ? new Throwable().getStackTrace().length : framesAt(depth - 1);
    }

    public static void main(String[] args) {
        for (int depth : new int[] {0, 10, 1021, 1022, 5000}) show("depth " + depth, framesAt(depth));
    }
}
