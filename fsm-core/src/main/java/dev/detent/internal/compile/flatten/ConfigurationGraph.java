package dev.detent.internal.compile.flatten;

import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Reachability;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.StateHierarchy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A chart as a plain graph of configurations, with entry and exit effects moved onto the branches.
 *
 * @param branches by configuration number; ordered by trigger, then rank
 * @param graph the configurations and takeable branches, with triggers and guards forgotten
 */
public record ConfigurationGraph(
        Chart chart,
        List<Configuration> configurations,
        ConfigurationEdge start,
        List<List<ConfigurationEdge>> branches,
        Nfa graph) {
    ConfigurationGraph(
            Chart chart,
            List<Configuration> configurations,
            ConfigurationEdge start,
            List<List<ConfigurationEdge>> branches) {
        this(chart, configurations, start, branches, graphOf(chart, branches));
    }

    public int size() {
        return branches.size();
    }

    List<ConfigurationEdge> of(int node) {
        return branches.get(node);
    }

    public List<Integer> leaves(int node) {
        return configurations.get(node).states();
    }

    /** The leaves, and all that contains them. */
    public List<Integer> active(int node) {
        return chart.tree().active(leaves(node));
    }

    boolean isDone(int node) {
        int first = leaves(node).get(0);
        return chart.tree().isFinal(first) && chart.tree().parent(first) == StateHierarchy.ROOT;
    }

    public boolean isAccepting(int node) {
        return isDone(node)
                || active(node).stream().anyMatch(state -> chart.state(state).accepting());
    }

    /** The branches that a run can take: one with an unguarded {@code always} is left before any event comes. */
    public List<ConfigurationEdge> takeable(int node) {
        return takeable(chart, of(node));
    }

    private static List<ConfigurationEdge> takeable(Chart chart, List<ConfigurationEdge> own) {
        List<Edge> timers = new ArrayList<>();
        boolean passesThrough = false;
        for (ConfigurationEdge branch : own) {
            if (chart.schedule().is(InternalTrigger.Kind.TIMER, branch.trigger())) {
                timers.add(branch.toward(branch.target()));
            }
            passesThrough |= branch.trigger() == Edge.ALWAYS && !branch.label().isGuarded();
        }
        List<ConfigurationEdge> takeable = new ArrayList<>(own.size());
        for (ConfigurationEdge branch : own) {
            if (!branch.transitionSet().taken().isEmpty()
                    && (!passesThrough || branch.trigger() < 0)
                    && !chart.schedule().isPreemptedByShorterTimer(branch.trigger(), timers, chart.tree())) {
                takeable.add(branch);
            }
        }
        return takeable;
    }

    private static Nfa graphOf(Chart chart, List<List<ConfigurationEdge>> branches) {
        Nfa.Builder graph = Nfa.builder();
        graph.addStates(branches.size());
        for (int node = 0; node < branches.size(); node++) {
            for (ConfigurationEdge branch : takeable(chart, branches.get(node))) {
                graph.epsilon(node, branch.target());
            }
        }
        return graph.build();
    }

    /** The configurations to which some path leads from the start. */
    public BitSet reachable() {
        BitSet initial = new BitSet();
        initial.set(start.target());
        return Reachability.forward(graph, initial);
    }

    /** The states that are active in any of these configurations. */
    public BitSet statesIn(BitSet nodes) {
        BitSet states = new BitSet();
        nodes.stream().forEach(node -> active(node).forEach(states::set));
        return states;
    }
}
