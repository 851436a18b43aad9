package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.automata.Reachability;
import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.model.State;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Finds reachable states in which a run is stuck: with no way out at all, or with none that leads to an end. */
final class DeadEnds {
    private DeadEnds() {}

    static void check(Flat flat, Traces traces, Findings findings) {
        Chart chart = flat.chart();
        BitSet reachable = flat.reachable();
        // A state that leads only to a dead end is stuck for the same cause, so dead ends count as ends below.
        BitSet ends = (BitSet) chart.doubts().left().clone();
        boolean anyAccepting = false;
        for (int number = 0; number < flat.size(); number++) {
            State state = chart.state(number);
            boolean accepting = state.isFinal() || state.accepting();
            anyAccepting |= accepting;
            if (!accepting && flat.of(number).isEmpty() && reachable.get(number) && !ends.get(number)) {
                reportDeadEnd(chart, number, traces, findings);
            }
            if (accepting || state.partial() || flat.of(number).isEmpty()) {
                ends.set(number);
            }
        }
        if (anyAccepting) {
            BitSet trapped = reachable;
            trapped.andNot(Reachability.backward(flat.graph(), ends));
            reportTraps(flat, trapped, traces, findings);
        }
    }

    private static void reportDeadEnd(Chart chart, int state, Traces traces, Findings findings) {
        if (chart.wants(Code.DEAD_END, state)) {
            findings.add(
                    Code.DEAD_END,
                    chart.state(state).name().place(),
                    quote(chart.stateName(state)) + " has no way out, and is neither final nor accepting",
                    () -> "add a transition from it, or mark it 'final: true'",
                    () -> traces.to(state));
        }
    }

    /** Reports each trap once, at its first state, with the states that it leads to. */
    private static void reportTraps(Flat flat, BitSet trapped, Traces traces, Findings findings) {
        Chart chart = flat.chart();
        BitSet seen = new BitSet();
        trapped.stream().filter(state -> chart.wants(Code.CANNOT_FINISH, state)).forEach(state -> {
            if (!seen.get(state)) {
                findings.add(
                        Code.CANNOT_FINISH,
                        chart.state(state).name().place(),
                        "no final or accepting state can be reached from " + Words.list(trap(flat, state, seen)),
                        () -> "add a transition that leads on to an end, or mark a state 'accepting: true'",
                        () -> traces.to(state));
            }
        });
    }

    private static List<String> trap(Flat flat, int first, BitSet seen) {
        List<Integer> members = new ArrayList<>(List.of(first));
        seen.set(first);
        for (int i = 0; i < members.size(); i++) {
            for (Branch branch : flat.takeable(members.get(i))) {
                if (!seen.get(branch.target())) {
                    seen.set(branch.target());
                    members.add(branch.target());
                }
            }
        }
        return members.stream().map(flat.chart()::stateName).toList();
    }
}
