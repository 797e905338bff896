// Threads rewire object graphs while collections move them. Contents, identity hashes and locks must survive.
// @options -Xmx48m
// @stress
package memory;

import static support.Report.show;

import java.util.Random;
import support.Threads;

public class Torture {
    static final class Node {
        final long id;
        final byte[] padding;
        Node left;
        Object[] right;
        int hash;
        int visits;

        Node(long id, int size) {
            this.id = id;
            padding = new byte[size];
            if (size > 0) padding[size - 1] = (byte) id;
        }

        long check() {
            if (hash != 0 && hash != System.identityHashCode(this)) throw new AssertionError("hash of " + id);
            return id + (padding.length == 0 ? 0 : padding[padding.length - 1]);
        }
    }

    static final Node[] shared = {new Node(1, 1), new Node(2, 2), new Node(3, 3)};

    static long churn(int seed) {
        Random random = new Random(seed);
        Node[] roots = new Node[200];
        java.util.Arrays.setAll(roots, i -> new Node(i, 0));
        long sum = 0;
        for (int step = 0; step < 6000; step++) {
            Node old = roots[random.nextInt(roots.length)];
            Node common = shared[step % shared.length];
            synchronized (old) {
                Node fresh = new Node(step, step % 500 == 0 ? 200_000 : random.nextInt(60));
                if (step % 3 == 0) fresh.hash = System.identityHashCode(fresh);
                if (step % 7 == 0) old.hash = System.identityHashCode(old);
                if (step % 1500 == 0) System.gc();
                if (random.nextBoolean()) old.left = fresh;
                else old.right = new Object[] {fresh, old};
                if (step % 5 == 0) roots[random.nextInt(roots.length)] = fresh;
            }
            synchronized (common) {
                common.right = new Object[] {new Node(++common.visits, 8)};
                common.hash = System.identityHashCode(common);
            }
            Node probe = roots[random.nextInt(roots.length)];
            sum = sum * 31 + probe.check() + (probe.left == null ? 0 : probe.left.check());
            if (probe.right != null) sum += ((Node) probe.right[0]).check();
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        long[] sums = new long[3];
        Threads.inParallel(sums.length, thread -> sums[thread] = churn(thread));
        show("checksums", sums);
        for (Node node : shared) show("shared", node.check(), node.visits, ((Node) node.right[0]).check());
    }
}
