/** Allocation and collection: many short-lived trees, beside long-lived ones that are replaced now and then. */
public final class BinaryTrees extends Kernel {
    record Tree(Tree left, Tree right) {
        static Tree of(int depth) { return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1)); }

        int size() { return left == null ? 1 : 1 + left.size() + right.size(); }
    }

    @Override long iteration() {
        Tree[] longLived = new Tree[16];
        long nodes = 0;
        for (int round = 0; round < 48; round++) {
            longLived[round % longLived.length] = Tree.of(14);
            for (int depth = 4; depth <= 12; depth += 4) {
                for (int i = 0; i < 1 << 15 - depth; i++) nodes += Tree.of(depth).size();
            }
        }
        for (Tree tree : longLived) nodes += tree.size();
        return nodes;
    }

    public static void main(String[] args) { new BinaryTrees().drive(args); }
}
