package dev.detent.internal.expr.logic;

import dev.detent.internal.expr.Comparisons;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reduced, ordered interval decision diagrams: Bryant's binary decision diagrams, with a node that splits its
 * variable's values at any number of cuts. Equal nodes are shared, so equal conditions are the same number.
 *
 * <p>Combining diagrams can take exponential time. Work is therefore counted, and an operation that passes its share
 * gives {@link #UNKNOWN}, as does any operation on that.
 */
final class DecisionDiagrams {
    static final int UNKNOWN = -1;
    static final int FALSE = 0;
    static final int TRUE = 1;

    private static final int WORK_FOR_A_NODE = 16;

    /** This also bounds the depth of recursion, to a node for every {@link #WORK_FOR_A_NODE}. */
    private static final int WORK_FOR_AN_OPERATION = 20_000;

    /** The values from here up: {@code value} itself too, unless {@code after}. A decimal, or a string. */
    record Cut(Object value, boolean after) implements Comparable<Cut> {
        @Override
        public int compareTo(Cut other) {
            int order = Comparisons.compare(value, other.value);
            return order != 0 ? order : Boolean.compare(after, other.after);
        }
    }

    /** Has one more child than cuts; neighbouring children differ. The two leaves come after every variable. */
    private record Node(int variable, List<Cut> cuts, List<Integer> children) {}

    private enum Operation {
        AND,
        OR,
        XOR
    }

    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, Integer> numbers = new HashMap<>();
    private long workLeft = 4_000_000;
    private long stopAt;

    DecisionDiagrams() {
        nodes.add(new Node(Integer.MAX_VALUE, List.of(), List.of(FALSE)));
        nodes.add(new Node(Integer.MAX_VALUE, List.of(), List.of(TRUE)));
    }

    /** Adds to the work allowed, so that the total grows with the size of the input. */
    void allow(long work) {
        workLeft += work;
    }

    /** Charges one unit of work done elsewhere; false if there was none left. */
    boolean spend() {
        if (workLeft < WORK_FOR_A_NODE) {
            return false;
        }
        workLeft--;
        return true;
    }

    /** The variables that the diagram depends on. */
    int[] variablesOf(int diagram) {
        Set<Integer> seen = new HashSet<>();
        Deque<Integer> pending = new ArrayDeque<>(List.of(diagram));
        while (!pending.isEmpty()) {
            int next = pending.pop();
            if (next > TRUE && seen.add(next)) {
                pending.addAll(nodes.get(next).children());
            }
        }
        return seen.stream()
                .mapToInt(node -> nodes.get(node).variable())
                .distinct()
                .toArray();
    }

    /** True from the cut up. The variable must have values on both sides of it. */
    int from(int variable, Cut cut) {
        return share(new Node(variable, List.of(cut), List.of(FALSE, TRUE)));
    }

    int and(int a, int b) {
        return a == FALSE || b == FALSE ? FALSE : combine(Operation.AND, a, b);
    }

    int or(int a, int b) {
        return a == TRUE || b == TRUE ? TRUE : combine(Operation.OR, a, b);
    }

    int not(int a) {
        return combine(Operation.XOR, a, TRUE);
    }

    int choose(int condition, int then, int otherwise) {
        return or(and(condition, then), and(not(condition), otherwise));
    }

    private int combine(Operation operation, int a, int b) {
        if (a == UNKNOWN || b == UNKNOWN) {
            return UNKNOWN;
        }
        stopAt = Math.max(0, workLeft - WORK_FOR_AN_OPERATION);
        return combine(operation, a, b, new HashMap<>());
    }

    private int combine(Operation operation, int a, int b, Map<List<Integer>, Integer> done) {
        int neutral = operation == Operation.AND ? TRUE : FALSE;
        if (a == neutral || b == neutral) {
            return a == neutral ? b : a;
        }
        if (a == b) {
            return operation == Operation.XOR ? FALSE : a;
        }
        if (operation != Operation.XOR && Math.min(a, b) <= TRUE) {
            return Math.min(a, b);
        }
        Integer known = done.get(List.of(a, b));
        if (known == null) {
            known = split(operation, a, b, done);
            done.put(List.of(a, b), known);
        }
        return known;
    }

    /** Walks the cuts of both sides on their first variable, and combines the children of each stretch. */
    private int split(Operation operation, int a, int b, Map<List<Integer>, Integer> done) {
        int variable = Math.min(nodes.get(a).variable(), nodes.get(b).variable());
        Node left = on(variable, a);
        Node right = on(variable, b);
        long work = WORK_FOR_A_NODE + (long) left.cuts().size() + right.cuts().size();
        if (workLeft - work < stopAt) {
            return UNKNOWN;
        }
        workLeft -= work;
        List<Cut> cuts = new ArrayList<>();
        List<Integer> children = new ArrayList<>();
        Cut start = null;
        for (int i = 0, j = 0; ; ) {
            int child =
                    combine(operation, left.children().get(i), right.children().get(j), done);
            if (child == UNKNOWN) {
                return UNKNOWN;
            }
            if (start == null || child != children.get(children.size() - 1)) {
                Optional.ofNullable(start).ifPresent(cuts::add);
                children.add(child);
            }
            if (i == left.cuts().size() && j == right.cuts().size()) {
                return cuts.isEmpty() ? child : share(new Node(variable, List.copyOf(cuts), List.copyOf(children)));
            }
            int order = i == left.cuts().size()
                    ? 1
                    : j == right.cuts().size()
                            ? -1
                            : left.cuts().get(i).compareTo(right.cuts().get(j));
            start = order <= 0 ? left.cuts().get(i) : right.cuts().get(j);
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
    }

    /** The diagram as a node of the variable, which it may not depend on. */
    private Node on(int variable, int diagram) {
        Node node = nodes.get(diagram);
        return node.variable() == variable ? node : new Node(variable, List.of(), List.of(diagram));
    }

    private int share(Node node) {
        return numbers.computeIfAbsent(node, fresh -> {
            nodes.add(fresh);
            return nodes.size() - 1;
        });
    }
}
