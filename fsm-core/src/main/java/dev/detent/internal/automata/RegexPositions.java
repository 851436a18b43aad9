package dev.detent.internal.automata;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Numbers the leaves of an expression, with its repetitions written out, and finds which can follow which.
 *
 * @param reads for each position, an edge to itself on each class that it reads
 * @param follow for each position, an edge to each that can come next; the symbols have no meaning
 */
record RegexPositions(EdgeTable reads, EdgeTable follow) {
    /** Stands before the expression, so that what follows it is firstpos. It reads nothing. */
    static final int START = 0;

    /** The end marker, which follows each position of lastpos. It reads nothing. */
    static final int END = 1;

    /** Linear in the result, which is at worst quadratic in the positions, hence the bound on edges. */
    static RegexPositions of(Regex regex, SymbolClasses classes, AutomatonLimits bounds) {
        bounds.requireStates(regex.states());
        return new Traversal(classes, bounds).over(regex);
    }

    /** A node, with firstpos and lastpos of the parts that have been walked so far. */
    private static final class Node {
        final Regex regex;
        IntList first = new IntList();
        IntList last = new IntList();

        /** The last positions of those copies after which a repetition may end early. */
        IntList early = new IntList();

        int walked;
        boolean nullableSoFar = true;

        Node(Regex regex) {
            this.regex = regex;
        }
    }

    private static final class Traversal {
        private final SymbolClasses classes;
        private final AutomatonLimits bounds;
        private final EdgeList reads = new EdgeList();
        private final EdgeList follow = new EdgeList();
        private int positions = END + 1;
        private long edges;

        Traversal(SymbolClasses classes, AutomatonLimits bounds) {
            this.classes = classes;
            this.bounds = bounds;
        }

        RegexPositions over(Regex regex) {
            Node root = new Node(regex);
            Deque<Node> path = new ArrayDeque<>();
            path.push(root);
            while (!path.isEmpty()) {
                Node node = path.element();
                if (node.walked < node.regex.length()) {
                    path.push(new Node(node.regex.part(node.walked)));
                } else {
                    finish(path.pop());
                    if (!path.isEmpty()) {
                        append(path.element(), node);
                    }
                }
            }
            link(only(START), root.first);
            link(root.last, only(END));
            if (regex.nullable()) {
                link(only(START), only(END));
            }
            return new RegexPositions(reads.toTable(positions), follow.toDistinctTable(positions));
        }

        private void finish(Node node) {
            node.last = union(node.last, node.early);
            if (node.regex.isSymbolSet()) {
                int position = positions++;
                node.first.add(position);
                node.last.add(position);
                for (int symbol : classes.classesIn(node.regex.symbols())) {
                    bounds.requireEdges(++edges);
                    reads.add(position, symbol, position);
                }
            }
        }

        private void append(Node node, Node part) {
            int index = node.walked++;
            if (node.regex.kind() == Regex.Kind.CHOICE) {
                node.first = union(node.first, part.first);
                node.last = union(node.last, part.last);
                return;
            }
            link(node.last, part.first);
            if (node.regex.loopsAt(index)) {
                link(part.last, part.first);
            }
            if (node.nullableSoFar) {
                node.first = union(node.first, part.first);
            }
            if (part.regex.nullable()) {
                node.last = union(node.last, part.last);
            } else {
                if (node.regex.mayEndBefore(index)) {
                    node.early = union(node.early, node.last);
                }
                node.last = part.last;
                node.nullableSoFar = false;
            }
        }

        private void link(IntList from, IntList to) {
            edges += (long) from.size() * to.size();
            bounds.requireEdges(edges);
            for (int target = 0; target < to.size() && !from.isEmpty(); target++) {
                for (int source = 0; source < from.size(); source++) {
                    follow.add(from.get(source), 0, to.get(target));
                }
            }
        }

        /** Uses up both lists, which are disjoint. The smaller moves, so a position moves O(log n) times. */
        private static IntList union(IntList left, IntList right) {
            IntList larger = left.size() >= right.size() ? left : right;
            IntList smaller = left.size() >= right.size() ? right : left;
            while (!smaller.isEmpty()) {
                larger.add(smaller.removeLast());
            }
            return larger;
        }

        private static IntList only(int position) {
            IntList list = new IntList();
            list.add(position);
            return list;
        }
    }
}
