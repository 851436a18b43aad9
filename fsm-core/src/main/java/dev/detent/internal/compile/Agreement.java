package dev.detent.internal.compile;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.model.Transition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Holds branches that are followed together to one guard and one list of effects, as their edge can have only one. */
final class Agreement {
    private final Flat flat;
    private final Findings findings;

    /** Transitions are reported once, though they may meet in many configurations. */
    private final Set<Transition> reported = Collections.newSetFromMap(new IdentityHashMap<>());

    Agreement(Flat flat, Findings findings) {
        this.flat = flat;
        this.findings = findings;
    }

    /** One branch for each trigger and rank that the states have, in that order. */
    List<Branch> sharedBranches(int[] states) {
        Map<Integer, List<Branch>> shared = new TreeMap<>();
        for (int state : states) {
            List<Branch> branches = flat.of(state);
            int end;
            for (int start = 0; start < branches.size(); start = end) {
                int trigger = branches.get(start).trigger();
                end = start + 1;
                while (end < branches.size() && branches.get(end).trigger() == trigger) {
                    end++;
                }
                if (trigger != Link.EPSILON) {
                    List<Branch> own = oneOfEachRank(branches.subList(start, end));
                    List<Branch> earlier = shared.putIfAbsent(trigger, own);
                    if (earlier != null) {
                        compare(earlier, own);
                    }
                }
            }
        }
        return shared.values().stream().flatMap(List::stream).toList();
    }

    /** An epsilon transition enters its target, and leaves its source active, at no moment when effects could run. */
    void checkEpsilon(int source, Branch branch) {
        Chart chart = flat.chart();
        if (!chart.state(source).exit().isEmpty()
                || !chart.state(branch.target()).entry().isEmpty()) {
            findings.add(
                    Code.UNSUPPORTED,
                    declared(branch).place(),
                    "an epsilon transition cannot leave a state with 'exit', or enter one with 'entry'",
                    "move those effects to an event's transition");
        }
    }

    private Transition declared(Branch branch) {
        return flat.chart().declared(branch.hops().first());
    }

    private List<Branch> oneOfEachRank(List<Branch> branches) {
        List<Branch> kept = new ArrayList<>(1);
        for (Branch branch : branches) {
            Branch last = kept.isEmpty() ? null : kept.get(kept.size() - 1);
            if (last == null || last.rank() != branch.rank()) {
                kept.add(branch);
            } else if (!behaveAlike(last, branch)) {
                report(last, branch);
            }
        }
        return kept;
    }

    private void compare(List<Branch> first, List<Branch> second) {
        for (int i = 0; i < Math.max(first.size(), second.size()); i++) {
            Branch one = first.get(Math.min(i, first.size() - 1));
            Branch other = second.get(Math.min(i, second.size() - 1));
            if (one.rank() != other.rank() || !behaveAlike(one, other)) {
                report(one, other);
                return;
            }
        }
    }

    /** Most have the very same label, which is far cheaper to see. */
    private static boolean behaveAlike(Branch one, Branch other) {
        return one.label().equals(other.label())
                || one.label().behaviour().equals(other.label().behaviour());
    }

    private void report(Branch one, Branch other) {
        if (reported.add(declared(other))) {
            boolean sameEffects = one.label()
                    .behaviour()
                    .operations()
                    .equals(other.label().behaviour().operations());
            findings.add(
                    Code.UNSUPPORTED,
                    declared(other).place(),
                    "branches that are followed together " + flat.chart().describeTrigger(other.trigger())
                            + " differ in their " + (sameEffects ? "guards" : "effects"),
                    "give this transition and the one on line "
                            + declared(one).place().line()
                            + " the same 'if', 'reason' and effects, entry and exit included");
        }
    }
}
