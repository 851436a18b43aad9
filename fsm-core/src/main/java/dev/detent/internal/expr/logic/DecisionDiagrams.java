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
 * Reduced, ordered interval decision diagrams. These are Bryant's binary decision diagrams, except that a node splits
 * the values of its variable at any number of cuts. Equal nodes are shared, so equal conditions have the same number.
 *
 * <p>Combining diagrams can take exponential time, so the work is counted against a budget. An operation that exceeds
 * its share of the budget returns {@link #UNKNOWN}, and so does any operation whose result depends on an unknown
 * diagram.
 */
final class DecisionDiagrams {
    static final int UNKNOWN = -1;
    static final int FALSE = 0;
    static final int TRUE = 1;

    private static final int WORK_FOR_A_NODE = 16;

    /**
     * The most work that one operation may do. This limit also bounds the depth of recursion, because each level costs
     * at least {@link #WORK_FOR_A_NODE}.
     */
    private static final int MAX_WORK_PER_OPERATION = 20_000;

    /**
     * The lower bound of an interval. The interval includes {@code value} itself, unless {@code after} is true. The
     * value is a decimal or a string.
     */
    record Cut(Object value, boolean after) implements Comparable<Cut> {
        @Override
        public int compareTo(Cut other) {
            int order = Comparisons.compare(value, other.value);
            return order != 0 ? order : Boolean.compare(after, other.after);
        }
    }

    /**
     * A node of a diagram. An inner node has one more child than it has cuts, and neighbouring children differ. The two
     * leaves come after every variable in the variable order.
     */
    private record Node(int variable, List<Cut> cuts, List<Integer> children) {}

    private enum Connective {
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

    /** Adds to the work budget, so that the total budget grows with the size of the input. */
    void addBudget(long work) {
        workLeft += work;
    }

    /** Charges one unit for work that was done outside this class. Returns false if the budget has run out. */
    boolean spend() {
        if (workLeft < WORK_FOR_A_NODE) {
            return false;
        }
        workLeft--;
        return true;
    }

    /** Returns the variables that the diagram depends on. */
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

    /**
     * Returns the diagram that is true where the variable is at or above the cut. The variable must have possible
     * values on both sides of the cut.
     */
    int atOrAbove(int variable, Cut cut) {
        return intern(new Node(variable, List.of(cut), List.of(FALSE, TRUE)));
    }

    int and(int a, int b) {
        return a == FALSE || b == FALSE ? FALSE : combine(Connective.AND, a, b);
    }

    int or(int a, int b) {
        return a == TRUE || b == TRUE ? TRUE : combine(Connective.OR, a, b);
    }

    int not(int a) {
        return combine(Connective.XOR, a, TRUE);
    }

    int choose(int condition, int then, int otherwise) {
        return or(and(condition, then), and(not(condition), otherwise));
    }

    private int combine(Connective operation, int a, int b) {
        if (a == UNKNOWN || b == UNKNOWN) {
            return UNKNOWN;
        }
        stopAt = Math.max(0, workLeft - MAX_WORK_PER_OPERATION);
        return combine(operation, a, b, new HashMap<>());
    }

    private int combine(Connective operation, int a, int b, Map<List<Integer>, Integer> memo) {
        int neutral = operation == Connective.AND ? TRUE : FALSE;
        if (a == neutral || b == neutral) {
            return a == neutral ? b : a;
        }
        if (a == b) {
            return operation == Connective.XOR ? FALSE : a;
        }
        if (operation != Connective.XOR && Math.min(a, b) <= TRUE) {
            return Math.min(a, b);
        }
        Integer known = memo.get(List.of(a, b));
        if (known == null) {
            known = split(operation, a, b, memo);
            memo.put(List.of(a, b), known);
        }
        return known;
    }

    /**
     * Combines two diagrams on the first variable that either one tests. Merges the cuts of both diagrams, and combines
     * their children for each resulting interval.
     */
    private int split(Connective operation, int a, int b, Map<List<Integer>, Integer> memo) {
        int variable = Math.min(nodes.get(a).variable(), nodes.get(b).variable());
        Node left = asNodeOf(variable, a);
        Node right = asNodeOf(variable, b);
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
                    combine(operation, left.children().get(i), right.children().get(j), memo);
            if (child == UNKNOWN) {
                return UNKNOWN;
            }
            if (start == null || child != children.get(children.size() - 1)) {
                Optional.ofNullable(start).ifPresent(cuts::add);
                children.add(child);
            }
            if (i == left.cuts().size() && j == right.cuts().size()) {
                return cuts.isEmpty() ? child : intern(new Node(variable, List.copyOf(cuts), List.copyOf(children)));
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

    /**
     * Returns the diagram as a node that tests the variable. If the diagram's root tests a later variable, the result
     * is a node that has no cuts and has the diagram as its only child.
     */
    private Node asNodeOf(int variable, int diagram) {
        Node node = nodes.get(diagram);
        return node.variable() == variable ? node : new Node(variable, List.of(), List.of(diagram));
    }

    private int intern(Node node) {
        return numbers.computeIfAbsent(node, fresh -> {
            nodes.add(fresh);
            return nodes.size() - 1;
        });
    }
}
