package dev.detent.internal.compile.flatten;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.StateHierarchy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds the history values that may still be read before they are overwritten. The other values are dropped, so that
 * they do not multiply the configurations. This is liveness analysis on the declared states. It errs only by keeping
 * too much, and the minimizer merges the rows that remain equivalent.
 *
 * <p>The analysis uses a graph in which an edge means "may lead to". A node is a state with one of four aspects: the
 * state is active, the state is entered by default, any descendant of the state may be entered, or the state is
 * parallel and its other regions are entered.
 */
final class LiveHistory {
    private static final int MAX_WORK = 5_000_000;

    private enum Aspect {
        ACTIVE,
        ENTERED,
        ANY_PART,
        REGIONS
    }

    private record Node(Aspect aspect, int state) {}

    private final StateHierarchy tree;
    private final Map<Node, List<Node>> causes = new HashMap<>();

    /** The history states that a transition can read while their parent stays active. */
    private final Set<Integer> readFromWithin = new HashSet<>();

    private final Map<Integer, Predicate<Integer>> readers = new HashMap<>();
    private int workLeft = MAX_WORK;

    LiveHistory(Chart chart) {
        tree = chart.hierarchy();
        if (tree.hasHistory()) {
            IntStream.range(0, chart.states().size()).forEach(this::addState);
            chart.transitions().stream()
                    .filter(resolved -> !resolved.targets().isEmpty())
                    .forEach(this::addTransition);
            IntStream.range(0, chart.states().size())
                    .filter(tree::isHistory)
                    .forEach(history -> readers.put(history, findReaders(history)));
        }
    }

    Configuration trim(Configuration configuration) {
        return configuration.withHistoryOf(history -> tree.isActive(tree.parent(history), configuration.states())
                ? readFromWithin.contains(history)
                : configuration.states().stream().anyMatch(requireNonNull(readers.get(history))));
    }

    private void addState(int state) {
        int parent = tree.parent(state);
        if (tree.isHistory(state)) {
            add(new Node(Aspect.ENTERED, state), new Node(Aspect.ANY_PART, parent));
            addEntry(new Node(Aspect.ENTERED, state), tree.parent(parent), tree.initial(state));
            return;
        }
        Node entered = new Node(Aspect.ENTERED, state);
        add(entered, new Node(Aspect.ACTIVE, state));
        add(new Node(Aspect.ACTIVE, state), new Node(Aspect.ACTIVE, parent));
        add(new Node(Aspect.ANY_PART, parent), entered);
        add(new Node(Aspect.ANY_PART, parent), new Node(Aspect.ANY_PART, state));
        addEntry(entered, state, tree.initial(state));
        if (tree.isParallel(parent)) {
            add(new Node(Aspect.ENTERED, parent), entered);
            add(new Node(Aspect.REGIONS, parent), entered);
        }
    }

    private void addTransition(ResolvedTransition resolved) {
        if (resolved.fromAny()) {
            addEntry(new Node(Aspect.ACTIVE, StateHierarchy.ROOT), StateHierarchy.ROOT, resolved.targets());
            resolved.targets()
                    .forEach(target -> noteReads(
                            target,
                            parent -> resolved.declared().internal() && tree.parent(parent) == StateHierarchy.ROOT));
        }
        for (int source : resolved.sources()) {
            boolean internal = resolved.declared().internal();
            addEntry(
                    new Node(Aspect.ACTIVE, source),
                    tree.domain(source, resolved.targets(), internal),
                    resolved.targets());
            resolved.targets()
                    .forEach(target -> noteReads(
                            target, parent -> tree.contains(parent, source) || (internal && parent == source)));
        }
    }

    private void noteReads(int target, IntPredicate staysActive) {
        if (tree.isHistory(target)) {
            if (staysActive.test(tree.parent(target))) {
                readFromWithin.add(target);
            }
            tree.initial(target).forEach(next -> noteReads(next, staysActive));
        }
    }

    private void addEntry(Node cause, int domain, List<Integer> targets) {
        for (int target : targets) {
            add(cause, new Node(Aspect.ENTERED, target));
            for (int state = tree.parent(target); state != domain; state = tree.parent(state)) {
                if (tree.isParallel(state)) {
                    add(cause, new Node(Aspect.REGIONS, state));
                }
            }
        }
    }

    private void add(Node cause, Node effect) {
        causes.computeIfAbsent(effect, key -> new ArrayList<>(2)).add(cause);
    }

    /**
     * Returns a test for the states from which a run can read the history state before its value is overwritten. The
     * value is overwritten when the parent has been active and is left. If the work runs out, every state passes the
     * test.
     */
    private Predicate<Integer> findReaders(int history) {
        int parent = tree.parent(history);
        Predicate<Node> overwrites = node -> node.aspect() == Aspect.ACTIVE
                && !readFromWithin.contains(history)
                && (node.state() == parent || tree.contains(parent, node.state()));
        Set<Node> seen = new HashSet<>(List.of(new Node(Aspect.ENTERED, history)));
        Deque<Node> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            for (Node cause : causes.getOrDefault(pending.pop(), List.of())) {
                if (workLeft-- <= 0) {
                    return state -> true;
                }
                if (!overwrites.test(cause) && seen.add(cause)) {
                    pending.add(cause);
                }
            }
        }
        BitSet states = new BitSet();
        seen.stream()
                .filter(node -> node.aspect() == Aspect.ACTIVE && node.state() >= 0)
                .forEach(node -> states.set(node.state()));
        return states::get;
    }
}
