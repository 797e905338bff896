// Serialization makes objects without their constructors, and hashes a class's members into its version.
package reflect;

import static support.Report.show;

import java.io.*;
import java.util.*;
import java.util.function.IntSupplier;

public class Serialization {
    static class Plain { String origin = "Plain's constructor"; }

    static class Node extends Plain implements Serializable {
        static final List<String> INITIALISED = List.of();
        final long id;
        Node next;
        transient int cache = 7;
        double[] samples = {0.5, Double.NaN};
        Thread.State state = Thread.State.NEW;

        Node(long id) {
            this.id = id;
            origin = "Node's constructor";
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            cache--;
        }
    }

    record Pair(int number, String name) implements Serializable {}

    static Object copy(Object value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        show("  stream", bytes.size(), Arrays.hashCode(bytes.toByteArray()));
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        Node ring = new Node(1);
        ring.next = new Node(2);
        ring.next.next = ring;
        Node copy = (Node) copy(ring);
        show("graph", copy.next.id, copy.next.next == copy, copy.origin, copy.cache, copy.samples, copy.state);
        show("version", ObjectStreamClass.lookup(Node.class).getSerialVersionUID());
        show("record and collections", copy(new TreeMap<>(Map.of("a", List.of(new Pair(1, "one"))))));
        int captured = args.length + 5;
        show("lambda", ((IntSupplier) copy((IntSupplier & Serializable) () -> captured * 2)).getAsInt());
    }
}
