// -XX:MaxJavaStackTraceDepth=0 lifts the limit on stack traces.
// @options -XX:MaxJavaStackTraceDepth=0 -Xss8m
package exceptions;

public class LongTraces {
    public static void main(String[] args) {
        ShortTraces.main(args);
    }
}
