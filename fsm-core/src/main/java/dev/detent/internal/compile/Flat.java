package dev.detent.internal.compile;

import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Reachability;
import dev.detent.internal.table.Edge;
import java.util.BitSet;
import java.util.List;

/**
 * A chart with {@code "*"} and lists expanded, and with entry and exit effects moved onto the branches.
 *
 * @param branches by state number; ordered by trigger, then rank
 * @param graph the states and takeable branches, with triggers and guards forgotten
 */
record Flat(Chart chart, List<List<Branch>> branches, Nfa graph) {
    Flat(Chart chart, List<List<Branch>> branches) {
        this(chart, branches, graphOf(branches));
    }

    int size() {
        return branches.size();
    }

    List<Branch> of(int state) {
        return branches.get(state);
    }

    /** The branches that a run can take: a state with an unguarded {@code always} is left before any event comes. */
    List<Branch> takeable(int state) {
        return takeable(of(state));
    }

    private static List<Branch> takeable(List<Branch> own) {
        boolean passesThrough = own.stream()
                .anyMatch(branch ->
                        branch.trigger() == Edge.ALWAYS && !branch.label().isGuarded());
        return passesThrough
                ? own.stream().filter(branch -> branch.trigger() < 0).toList()
                : own;
    }

    private static Nfa graphOf(List<List<Branch>> branches) {
        Nfa.Builder graph = Nfa.builder();
        graph.addStates(branches.size());
        for (int state = 0; state < branches.size(); state++) {
            for (Branch branch : takeable(branches.get(state))) {
                graph.epsilon(state, branch.target());
            }
        }
        return graph.build();
    }

    /** The states to which some path leads from the initial one. */
    BitSet reachable() {
        BitSet initial = new BitSet();
        initial.set(chart.initial());
        return Reachability.forward(graph, initial);
    }
}
