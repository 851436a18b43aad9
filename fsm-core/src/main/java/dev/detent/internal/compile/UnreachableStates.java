package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.automata.Reachability;
import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import java.util.BitSet;

/** Finds states to which nothing leads from the initial one. */
final class UnreachableStates {
    private UnreachableStates() {}

    static void check(Flat flat, Findings findings) {
        Chart chart = flat.chart();
        BitSet roots = (BitSet) chart.doubts().entered().clone();
        roots.set(chart.initial());
        // A transition that was reported as an error is no branch, but its target was meant to be reached.
        BitSet branchTargets = new BitSet();
        flat.branches().forEach(branches -> branches.forEach(branch -> branchTargets.set(branch.target())));
        if (findings.hasErrors()) {
            chart.links().stream()
                    .filter(link -> link.target() >= 0 && !branchTargets.get(link.target()))
                    .forEach(link -> roots.set(link.target()));
        }
        BitSet reached = Reachability.forward(flat.graph(), roots);
        for (int state = reached.nextClearBit(0); state < flat.size(); state = reached.nextClearBit(state + 1)) {
            if (chart.wants(Code.UNREACHABLE_STATE, state)) {
                findings.add(
                        Code.UNREACHABLE_STATE,
                        chart.state(state).name().place(),
                        "no run reaches " + quote(chart.stateName(state)),
                        "add a transition to it or remove it; if stored instances are still in it, give it"
                                + " 'allow: unreachable-state'");
            }
        }
    }
}
