// A program's own handler of a signal that it raises in itself.
// @stress
package lifecycle;

import static support.Report.classify;
import static support.Report.show;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import sun.misc.Signal;

public class SignalHandlers {
    public static void main(String[] args) throws Exception {
        BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        for (String name : new String[] {"TERM", "USR1", "TERM"}) {
            Signal signal = new Signal(name);
            Signal.handle(signal, received -> heard.add(received + " on " + Thread.currentThread().getName()));
            Signal.raise(signal);
            show("heard", heard.take(), signal.getNumber());
        }
        for (String name : "HUP ABRT STKFLT CHLD CLD IO POLL PWR SYS".split(" ")) {
            show(name, new Signal(name).getNumber());
        }
        classify("unknown", () -> new Signal("NONE"));
        classify("cannot be handled", () -> Signal.handle(new Signal("KILL"), received -> {}));
    }
}
