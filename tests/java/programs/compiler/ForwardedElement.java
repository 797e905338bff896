// A load of an element gives what was just stored there. Nothing may use that before the store has been checked.
// @options -Xbatch
package compiler;

import static support.Report.classify;
import static support.Report.show;

public class ForwardedElement {
    static class Link {
        Link next = this;
        int value = 1;
    }

    static class OtherLink extends Link {}

    /** Where a link has a reference, it has bits that point nowhere. */
    static class Impostor {
        int first = 0xF7F7F7F0;
        int second = 0xF7F7F7F0;
        int third = 0xF7F7F7F0;
        int fourth = 0xF7F7F7F0;
    }

    /** The store check differs from turn to turn, and the loads that follow it do not. */
    static int storeAndFollow(Link[][] rows, Object stored) {
        int sum = 0;
        for (Link[] row : rows) {
            Object[] widened = row;
            widened[0] = stored;
            sum += row[0].next.value;
        }
        return sum;
    }

    public static void main(String[] args) {
        Link[][] rows = {new Link[1], new OtherLink[1], new Link[2], new Link[1]};
        Link link = new OtherLink();
        int sum = 0;
        for (int i = 0; i < 10_000; i++) sum += storeAndFollow(rows, link);
        show("sum", sum);
        classify("impostor", () -> storeAndFollow(rows, new Impostor()));
        classify("superclass", () -> storeAndFollow(rows, new Link()));
    }
}
