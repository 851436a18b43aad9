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
 */
record Flat(Chart chart, List<List<Branch>> branches) {
    int size() {
        return branches.size();
    }

    List<Branch> of(int state) {
        return branches.get(state);
    }

    /** The branches that a run can take: a state with an unguarded {@code always} is left before any event comes. */
    List<Branch> takeable(int state) {
        boolean passesThrough = of(state).stream()
                .anyMatch(branch ->
                        branch.trigger() == Edge.ALWAYS && !branch.label().isGuarded());
        return passesThrough
                ? of(state).stream().filter(branch -> branch.trigger() < 0).toList()
                : of(state);
    }

    /** The states and takeable branches as a plain graph, with triggers and guards forgotten. */
    Nfa graph() {
        Nfa.Builder graph = Nfa.builder();
        graph.addStates(size());
        for (int state = 0; state < size(); state++) {
            for (Branch branch : takeable(state)) {
                graph.epsilon(state, branch.target());
            }
        }
        return graph.build();
    }

    /** The states to which some path leads from the initial one. */
    BitSet reachable() {
        BitSet initial = new BitSet();
        initial.set(chart.initial());
        return Reachability.forward(graph(), initial);
    }
}
