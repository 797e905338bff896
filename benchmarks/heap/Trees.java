/**
 * Allocates binary trees: most die at once, and a few replace a tree of a long-lived forest.
 *
 * <p>Arguments: the forest's size in MB, and how many MB to allocate after it is built, both at 24 bytes a node.
 */
public final class Trees {
    private static final int FOREST_DEPTH = 10;
    private static final int DEEPEST_SHORT_LIVED = 15;
    private static final long NODES_PER_MB = (1 << 20) / 24;

    private static final class Node {
        final Node left;
        final Node right;
        final int depth;

        Node(int depth) {
            this.depth = depth;
            left = depth == 0 ? null : new Node(depth - 1);
            right = depth == 0 ? null : new Node(depth - 1);
        }

        long count() {
            return depth == 0 ? 1 : 1 + left.count() + right.count();
        }
    }

    public static void main(String[] arguments) {
        Node[] forest = new Node[(int) (Long.parseLong(arguments[0]) * NODES_PER_MB >> (FOREST_DEPTH + 1))];
        for (int i = 0; i < forest.length; i++) forest[i] = new Node(FOREST_DEPTH);
        System.out.println("forest built");

        java.util.Random random = new java.util.Random(1);
        long allocated = 0;
        for (long goal = Long.parseLong(arguments[1]) * NODES_PER_MB; allocated < goal; ) {
            for (int depth = 4; depth <= DEEPEST_SHORT_LIVED; depth++) allocated += new Node(depth).count();
            for (int i = 0; i < 3; i++) forest[random.nextInt(forest.length)] = new Node(FOREST_DEPTH);
        }

        long live = 0;
        for (Node tree : forest) live += tree.count();
        System.out.println("nodes: " + allocated + " short-lived, " + live + " long-lived");
    }
}
