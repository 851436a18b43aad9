package dev.detent.internal.compile.flatten;

import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Checks that the branches which a nondeterministic workflow follows together have the same guard and the same effects.
 * They become one edge of the table, and an edge has only one label.
 */
final class BranchConsistencyCheck {
    private final ConfigurationGraph graph;
    private final Findings findings;

    /** The transitions that have been reported. Each is reported once, although it may conflict in many rows. */
    private final Set<Transition> reported = Collections.newSetFromMap(new IdentityHashMap<>());

    BranchConsistencyCheck(ConfigurationGraph graph, Findings findings) {
        this.graph = graph;
        this.findings = findings;
    }

    /**
     * Returns one edge for each trigger and rank that the states have, ordered by trigger and then by rank. Reports
     * edges that are followed together but differ.
     */
    List<ConfigurationEdge> sharedEdges(int[] states) {
        Map<Integer, List<ConfigurationEdge>> shared = new TreeMap<>();
        for (int state : states) {
            List<ConfigurationEdge> edges = graph.edgesOf(state);
            int end;
            for (int start = 0; start < edges.size(); start = end) {
                int trigger = edges.get(start).trigger();
                end = start + 1;
                while (end < edges.size() && edges.get(end).trigger() == trigger) {
                    end++;
                }
                if (trigger != ResolvedTransition.EPSILON) {
                    List<ConfigurationEdge> own = oneOfEachRank(edges.subList(start, end));
                    List<ConfigurationEdge> earlier = shared.putIfAbsent(trigger, own);
                    if (earlier != null) {
                        compare(earlier, own);
                    }
                }
            }
        }
        return shared.values().stream().flatMap(List::stream).toList();
    }

    /**
     * Reports an epsilon transition whose source has exit effects or whose target has entry effects. Such a transition
     * enters its target while its source stays active, so there is no moment at which the effects could run.
     */
    void checkEpsilon(int source, ConfigurationEdge edge) {
        Chart chart = graph.chart();
        if (!chart.state(source).exit().isEmpty()
                || !chart.state(edge.target()).entry().isEmpty()) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    declared(edge).place(),
                    "an epsilon transition cannot leave a state with 'exit', or enter one with 'entry'",
                    "move those effects to an event's transition");
        }
    }

    private Transition declared(ConfigurationEdge edge) {
        return graph.chart().declared(edge.transitionSet().first());
    }

    private List<ConfigurationEdge> oneOfEachRank(List<ConfigurationEdge> edges) {
        List<ConfigurationEdge> kept = new ArrayList<>(1);
        for (ConfigurationEdge edge : edges) {
            ConfigurationEdge last = kept.isEmpty() ? null : kept.get(kept.size() - 1);
            if (last == null || last.rank() != edge.rank()) {
                kept.add(edge);
            } else if (!behaveAlike(last, edge)) {
                report(last, edge);
            }
        }
        return kept;
    }

    private void compare(List<ConfigurationEdge> first, List<ConfigurationEdge> second) {
        for (int i = 0; i < Math.max(first.size(), second.size()); i++) {
            ConfigurationEdge one = first.get(Math.min(i, first.size() - 1));
            ConfigurationEdge other = second.get(Math.min(i, second.size() - 1));
            if (one.rank() != other.rank() || !behaveAlike(one, other)) {
                report(one, other);
                return;
            }
        }
    }

    /** Returns whether two edges have the same behaviour. Most have equal labels, which is far cheaper to test. */
    private static boolean behaveAlike(ConfigurationEdge one, ConfigurationEdge other) {
        return one.label().equals(other.label())
                || one.label().behaviour().equals(other.label().behaviour());
    }

    private void report(ConfigurationEdge one, ConfigurationEdge other) {
        if (reported.add(declared(other))) {
            boolean sameEffects = one.label()
                    .behaviour()
                    .operations()
                    .equals(other.label().behaviour().operations());
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    declared(other).place(),
                    "branches that are followed together " + graph.chart().describeTrigger(other.trigger())
                            + " differ in their " + (sameEffects ? "guards" : "effects"),
                    "give this transition and the one on line "
                            + declared(one).place().line()
                            + " the same 'if', 'reason' and effects, entry and exit included");
        }
    }
}
