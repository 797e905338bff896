// The first OutOfMemoryError that the VM raises ends it, with no handler and no hook. A program's own does not.
// @options -Xmx16m -XX:+ExitOnOutOfMemoryError
// @exit 3
package lifecycle;

import static support.Report.attempt;
import static support.Report.show;

public class ExitOnFullHeap {
    static Object giveUp() {
        throw new OutOfMemoryError("of the program");
    }

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> show("hook")));
        attempt("own", ExitOnFullHeap::giveUp);
        attempt("the VM's", () -> new byte[64 << 20].length);
    }
}
