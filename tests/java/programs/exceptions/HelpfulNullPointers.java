// A NullPointerException's message names the failed action and where the null came from.
// @stress
package exceptions;

import static support.Report.attempt;

import java.util.List;

public class HelpfulNullPointers {
    static class Node {
        Node next;
        long weight;
        int[] counts;
        Node[][] grid = new Node[2][2];

        Node find(String key, int[] range, Object other) { return null; }

        long nextWeight() { return next.weight; }
    }

    static Node root;
    static int one = 1;

    static Node nothing() { return null; }

    static int parameter(long padding, String text) { return text.length(); }

    static int local() {
        List<String> names = null;
        return names.size();
    }

    public static void main(String[] args) {
        Node node = new Node();
        attempt("static", () -> root.weight);
        attempt("field", () -> node.next.next);
        attempt("field of this", () -> node.nextWeight());
        attempt("assignment", () -> node.next.weight = 1);
        attempt("result", () -> nothing().find("", null, null));
        attempt("virtual result", () -> node.find("", null, null).toString());
        attempt("parameter", () -> parameter(0, null));
        attempt("local", () -> local());
        attempt("length", () -> node.counts.length);
        attempt("element", () -> node.grid[one][0].weight);
        attempt("computed index", () -> node.grid[one - 1][one].weight);
        attempt("int load", () -> node.counts[0]);
        attempt("int store", () -> node.counts[0] = 1);
        attempt("byte load", () -> ((byte[]) null)[0]);
        attempt("char load", () -> ((char[]) null)[0]);
        attempt("short store", () -> ((short[]) null)[0] = 1);
        attempt("long store", () -> ((long[]) null)[0] = 1);
        attempt("float load", () -> ((float[]) null)[0]);
        attempt("double store", () -> ((double[]) null)[0] = 1);
        attempt("object store", () -> ((Object[]) null)[0] = node);
        attempt("either of two", () -> (one > 0 ? root : node.next).weight);
        attempt("long chain", () -> {
            Node ring = new Node();
            ring.next = ring;
            return ring.next.next.next.next.next.next.counts[0];
        });
        attempt("unboxing", () -> (new Integer[1])[0] + 1);
        attempt("throw", () -> {
            RuntimeException none = null;
            if (one > 0) throw none;
        });
        attempt("monitor", () -> {
            synchronized (root) { one++; }
        });
        attempt("in the library", () -> new String((char[]) null));
        attempt("explicit", () -> new NullPointerException().getMessage());
        attempt("from a native method", () -> System.arraycopy(null, 0, null, 0, 0));
    }
}
