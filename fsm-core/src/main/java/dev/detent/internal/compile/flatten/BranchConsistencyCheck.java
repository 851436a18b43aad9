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

/** Holds branches that are followed together to one guard and one list of effects, as their edge can have only one. */
final class BranchConsistencyCheck {
    private final ConfigurationGraph flat;
    private final Findings findings;

    /** Transitions are reported once, though they may meet in many configurations. */
    private final Set<Transition> reported = Collections.newSetFromMap(new IdentityHashMap<>());

    BranchConsistencyCheck(ConfigurationGraph flat, Findings findings) {
        this.flat = flat;
        this.findings = findings;
    }

    /** One branch for each trigger and rank that the states have, in that order. */
    List<ConfigurationEdge> sharedBranches(int[] states) {
        Map<Integer, List<ConfigurationEdge>> shared = new TreeMap<>();
        for (int state : states) {
            List<ConfigurationEdge> branches = flat.of(state);
            int end;
            for (int start = 0; start < branches.size(); start = end) {
                int trigger = branches.get(start).trigger();
                end = start + 1;
                while (end < branches.size() && branches.get(end).trigger() == trigger) {
                    end++;
                }
                if (trigger != ResolvedTransition.EPSILON) {
                    List<ConfigurationEdge> own = oneOfEachRank(branches.subList(start, end));
                    List<ConfigurationEdge> earlier = shared.putIfAbsent(trigger, own);
                    if (earlier != null) {
                        compare(earlier, own);
                    }
                }
            }
        }
        return shared.values().stream().flatMap(List::stream).toList();
    }

    /** An epsilon transition enters its target, and leaves its source active, at no moment when effects could run. */
    void checkEpsilon(int source, ConfigurationEdge branch) {
        Chart chart = flat.chart();
        if (!chart.state(source).exit().isEmpty()
                || !chart.state(branch.target()).entry().isEmpty()) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    declared(branch).place(),
                    "an epsilon transition cannot leave a state with 'exit', or enter one with 'entry'",
                    "move those effects to an event's transition");
        }
    }

    private Transition declared(ConfigurationEdge branch) {
        return flat.chart().declared(branch.transitionSet().first());
    }

    private List<ConfigurationEdge> oneOfEachRank(List<ConfigurationEdge> branches) {
        List<ConfigurationEdge> kept = new ArrayList<>(1);
        for (ConfigurationEdge branch : branches) {
            ConfigurationEdge last = kept.isEmpty() ? null : kept.get(kept.size() - 1);
            if (last == null || last.rank() != branch.rank()) {
                kept.add(branch);
            } else if (!behaveAlike(last, branch)) {
                report(last, branch);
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

    /** Most have the very same label, which is far cheaper to see. */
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
                    "branches that are followed together " + flat.chart().describeTrigger(other.trigger())
                            + " differ in their " + (sameEffects ? "guards" : "effects"),
                    "give this transition and the one on line "
                            + declared(one).place().line()
                            + " the same 'if', 'reason' and effects, entry and exit included");
        }
    }
}
