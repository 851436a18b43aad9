package dev.detent.internal.automata;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The positions of an expression, and which positions can follow which. A position is a numbered leaf of the expression
 * after its repetitions have been expanded.
 *
 * @param reads for each position, an edge to itself on each symbol class that the position reads
 * @param follow for each position, an edge to each position that can come next; the symbols of these edges have no
 *     meaning
 */
record RegexPositions(EdgeTable reads, EdgeTable follow) {
    /** A position before the whole expression, so the positions that follow it are firstpos. It reads no symbol. */
    static final int START = 0;

    /** The end marker, which follows each position of lastpos. The marker reads no symbol. */
    static final int END = 1;

    /**
     * Returns the positions of the expression, in time linear in the result. The result is at worst quadratic in the
     * number of positions, which is why the limit on edges applies.
     */
    static RegexPositions of(Regex regex, SymbolClasses classes, AutomatonLimits limits) {
        limits.requireStates(regex.states());
        return new Traversal(classes, limits).traverse(regex);
    }

    /** A node of the expression, with firstpos and lastpos of those of its parts that have been visited so far. */
    private static final class Node {
        final Regex regex;
        IntList first = new IntList();
        IntList last = new IntList();

        /** In a repetition, lastpos of the earlier copies after which the repetition may end. */
        IntList earlyLast = new IntList();

        int visitedParts;
        boolean nullableSoFar = true;

        Node(Regex regex) {
            this.regex = regex;
        }
    }

    private static final class Traversal {
        private final SymbolClasses classes;
        private final AutomatonLimits limits;
        private final EdgeList reads = new EdgeList();
        private final EdgeList follow = new EdgeList();
        private int positions = END + 1;
        private long edges;

        Traversal(SymbolClasses classes, AutomatonLimits limits) {
            this.classes = classes;
            this.limits = limits;
        }

        RegexPositions traverse(Regex regex) {
            Node root = new Node(regex);
            Deque<Node> path = new ArrayDeque<>();
            path.push(root);
            while (!path.isEmpty()) {
                Node node = path.element();
                if (node.visitedParts < node.regex.length()) {
                    path.push(new Node(node.regex.part(node.visitedParts)));
                } else {
                    finish(path.pop());
                    if (!path.isEmpty()) {
                        append(path.element(), node);
                    }
                }
            }
            addFollowEdges(singleton(START), root.first);
            addFollowEdges(root.last, singleton(END));
            if (regex.nullable()) {
                addFollowEdges(singleton(START), singleton(END));
            }
            return new RegexPositions(reads.toTable(positions), follow.toDistinctTable(positions));
        }

        private void finish(Node node) {
            node.last = union(node.last, node.earlyLast);
            if (node.regex.isSymbolSet()) {
                int position = positions++;
                node.first.add(position);
                node.last.add(position);
                for (int symbol : classes.classesIn(node.regex.symbols())) {
                    limits.requireEdges(++edges);
                    reads.add(position, symbol, position);
                }
            }
        }

        private void append(Node node, Node part) {
            int index = node.visitedParts++;
            if (node.regex.kind() == Regex.Kind.CHOICE) {
                node.first = union(node.first, part.first);
                node.last = union(node.last, part.last);
                return;
            }
            addFollowEdges(node.last, part.first);
            if (node.regex.loopsAt(index)) {
                addFollowEdges(part.last, part.first);
            }
            if (node.nullableSoFar) {
                node.first = union(node.first, part.first);
            }
            if (part.regex.nullable()) {
                node.last = union(node.last, part.last);
            } else {
                if (node.regex.mayEndBefore(index)) {
                    node.earlyLast = union(node.earlyLast, node.last);
                }
                node.last = part.last;
                node.nullableSoFar = false;
            }
        }

        private void addFollowEdges(IntList from, IntList to) {
            edges += (long) from.size() * to.size();
            limits.requireEdges(edges);
            for (int target = 0; target < to.size() && !from.isEmpty(); target++) {
                for (int source = 0; source < from.size(); source++) {
                    follow.add(from.get(source), 0, to.get(target));
                }
            }
        }

        /**
         * Returns the union of two disjoint lists, neither of which may be used separately afterwards. The smaller list
         * is emptied into the larger, so each position is moved O(log n) times.
         */
        private static IntList union(IntList left, IntList right) {
            IntList larger = left.size() >= right.size() ? left : right;
            IntList smaller = left.size() >= right.size() ? right : left;
            while (!smaller.isEmpty()) {
                larger.add(smaller.removeLast());
            }
            return larger;
        }

        private static IntList singleton(int position) {
            IntList list = new IntList();
            list.add(position);
            return list;
        }
    }
}
