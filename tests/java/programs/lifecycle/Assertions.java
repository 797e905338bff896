// -ea and -da by package and by class; the last option for a name wins.
// @options -da -ea:lifecycle... -da:support... -ea:lifecycle.Off -da:lifecycle.Off -ea:java.util...
// @stress
package lifecycle;

import static support.Report.attempt;
import static support.Report.show;

import support.BytesLoader;

// Not nested, for an assert asks about its top-level class.
class On { static void check() { assert false : "on"; } }
class Off { static void check() { assert false : "off"; } }
class Late { static void check() { assert false : "late"; } }

public class Assertions {
    public static void main(String[] args) {
        attempt("by package", On::check);
        attempt("by class", Off::check);
        show("others", BytesLoader.class.desiredAssertionStatus(), String.class.desiredAssertionStatus(),
            java.util.concurrent.Phaser.class.desiredAssertionStatus());
        Assertions.class.getClassLoader().setClassAssertionStatus(Late.class.getName(), false);
        attempt("through the loader", Late::check);
        show("options copied to the loader", On.class.desiredAssertionStatus(), Off.class.desiredAssertionStatus());
    }
}
