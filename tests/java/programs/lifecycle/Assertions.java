// -ea and -da by package and by class; the last option for a name wins.
// @options -da -ea:lifecycle... -da:support... -ea:lifecycle.Assertions$Off -da:lifecycle.Assertions$Off -ea:java.util...
// @stress
package lifecycle;

import static support.Report.attempt;
import static support.Report.show;

import support.BytesLoader;

public class Assertions {
    static class On { static void check() { assert false : "on"; } }
    static class Off { static void check() { assert false : "off"; } }
    static class Late { static void check() { assert false : "late"; } }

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
