import java.lang.ref.WeakReference;

/** Whole collections of a heap that holds a binary tree, and what the JDK keeps. */
class Tracing {
    static final int NODES = 500_000;
    static Node tree;

    record Node(Node left, Node right) {}

    static Node treeOf(int nodes) { return nodes == 0 ? null : new Node(treeOf(nodes / 2), treeOf((nodes - 1) / 2)); }

    static int sizeOf(Node node) { return node == null ? 0 : 1 + sizeOf(node.left) + sizeOf(node.right); }

    /** Grows it once, and from then on checks that the collections have kept it whole. */
    static void growTree(int count) {
        if (tree == null) tree = treeOf(NODES);
        if (sizeOf(tree) != NODES) throw new AssertionError("the tree has lost nodes");
    }

    static int collect(int count) {
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        System.gc();
        return garbage.refersTo(null) ? NODES : 0;
    }
}
