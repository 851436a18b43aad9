package dev.detent.internal.compile.check;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.automata.Reachability;
import dev.detent.internal.compile.flatten.ConfigurationEdge;
import dev.detent.internal.compile.flatten.ConfigurationGraph;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.table.StateHierarchy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds reachable configurations in which a run is stuck: either no edge leaves the configuration, or no path from it
 * leads to a final or accepting state.
 */
public final class DeadEnds {
    private final ConfigurationGraph graph;
    private final Chart chart;
    private final ShortestTraces traces;
    private final Findings findings;

    /** The states that have been reported. Each is reported once, although it may be stuck in many configurations. */
    private final BitSet reported = new BitSet();

    private final BitSet waiting = new BitSet();
    private @Nullable BitSet leaving;

    private DeadEnds(ConfigurationGraph graph, ShortestTraces traces, Findings findings) {
        this.graph = graph;
        this.chart = graph.chart();
        this.traces = traces;
        this.findings = findings;
    }

    /**
     * Reports the configurations in which a run is stuck, and returns the states of regions that wait for each other.
     */
    public static BitSet check(ConfigurationGraph graph, ShortestTraces traces, Findings findings) {
        DeadEnds check = new DeadEnds(graph, traces, findings);
        check.check();
        return check.waiting;
    }

    private void check() {
        BitSet reachable = graph.reachable();
        // A configuration that leads only to a dead end is stuck for the same cause as the dead end. Dead ends count as
        // ends below, so that the cause is reported once.
        BitSet ends = new BitSet();
        // A partial configuration may have a way on that was not followed. It is therefore never called trapped, but
        // it is no evidence that its states can lead to an end.
        BitSet partial = graph.partial();
        boolean anyAccepting = false;
        for (int node = 0; node < graph.size(); node++) {
            boolean accepting = graph.isAccepting(node);
            boolean stuck = !partial.get(node) && !hasWayOut(node);
            boolean mayHaveOtherExit = graph.active(node).stream()
                    .anyMatch(state -> chart.recovery().left().get(state)
                            || chart.state(state).partial());
            if (stuck && !accepting && !mayHaveOtherExit && reachable.get(node)) {
                reportDeadEnd(node);
            }
            ends.set(node, accepting || stuck || mayHaveOtherExit);
            anyAccepting |= accepting;
        }
        if (anyAccepting) {
            BitSet possibleEnds = (BitSet) ends.clone();
            possibleEnds.or(partial);
            BitSet trapped = (BitSet) reachable.clone();
            trapped.andNot(Reachability.backward(graph.graph(), possibleEnds));
            if (!trapped.isEmpty()) {
                BitSet free = Reachability.backward(graph.graph(), ends);
                free.and(reachable);
                reportTraps(trapped, graph.statesIn(free));
            }
        }
    }

    /**
     * In SCXML, a timer only delivers an event that was sent, and is no way out unless a transition takes the event.
     */
    private boolean hasWayOut(int node) {
        return graph.enabledEdges(node).stream()
                .anyMatch(
                        edge -> !chart.definition().scxml() || !chart.schedule().isInternal(edge.trigger()));
    }

    private void reportDeadEnd(int node) {
        List<Integer> leaves = graph.leaves(node);
        List<Integer> unfinished =
                leaves.stream().filter(leaf -> !chart.hierarchy().isFinal(leaf)).toList();
        if (unfinished.size() > 1 && unfinished.stream().allMatch(leaving()::get)) {
            reportWaiting(node, unfinished);
            return;
        }
        int state = unfinished.isEmpty() ? completed(leaves) : unfinished.get(0);
        if (!shouldReport(DiagnosticCode.DEAD_END, unfinished.isEmpty() ? leaves : unfinished) || reported.get(state)) {
            return;
        }
        reported.set(state);
        String name = quote(chart.stateName(state));
        List<String> others = leaves.stream()
                .filter(leaf -> leaf != state)
                .map(chart::stateName)
                .toList();
        findings.add(
                DiagnosticCode.DEAD_END,
                chart.state(state).name().place(),
                unfinished.isEmpty()
                        ? name + " has no way out once it is done, and is not accepting"
                        : name + " has no way out"
                                + (others.isEmpty() ? "" : " while it is active with " + MessageText.list(others))
                                + ", and is neither final nor accepting",
                () -> chart.help(
                        "add a transition from it",
                        unfinished.isEmpty()
                                ? " with 'done: true', or mark it 'accepting: true'"
                                : ", or mark it 'final: true'"),
                () -> traces.to(graph.configurations().get(node)));
    }

    /** Returns the states that have a transition of their own with a target. */
    private BitSet leaving() {
        if (leaving == null) {
            leaving = new BitSet();
            chart.transitions().stream()
                    .filter(resolved -> !resolved.targets().isEmpty())
                    .flatMap(resolved -> resolved.sources().stream())
                    .forEach(leaving::set);
        }
        return leaving;
    }

    /** Reports regions that each have a way on, which {@code active()} keeps shut until another of them has moved. */
    private void reportWaiting(int node, List<Integer> states) {
        if (shouldReport(DiagnosticCode.CANNOT_FINISH, states)
                && shouldReport(DiagnosticCode.DEAD_END, states)
                && !waiting.get(states.get(0))) {
            states.forEach(waiting::set);
            findings.add(
                    DiagnosticCode.CANNOT_FINISH,
                    chart.state(states.get(0)).name().place(),
                    MessageText.list(states.stream().map(chart::stateName).toList())
                            + " wait for each other, so none of them can be left",
                    () -> "let one of these states go on without waiting for another region",
                    () -> traces.to(graph.configurations().get(node)));
        }
    }

    /** Returns the state that is complete when the given final leaves are active. */
    private int completed(List<Integer> leaves) {
        return leaves.size() == 1
                ? chart.hierarchy().parent(leaves.get(0))
                : chart.hierarchy().commonAncestor(leaves.get(0), leaves.get(leaves.size() - 1));
    }

    private boolean shouldReport(DiagnosticCode warning, List<Integer> states) {
        return states.stream().allMatch(state -> chart.shouldReport(warning, state));
    }

    /**
     * Reports each trap once, at its first state, and names the states that it leads to. A trap is a set of
     * configurations from which no run can end. Regions that merely run beside a trapped region are named only if the
     * trap depends on where they are.
     *
     * @param untrapped the states that are active in some reachable configuration from which a run can still end
     */
    private void reportTraps(BitSet trapped, BitSet untrapped) {
        BitSet seen = new BitSet();
        trapped.stream()
                .filter(node -> shouldReport(DiagnosticCode.CANNOT_FINISH, graph.leaves(node)))
                .forEach(node -> {
                    if (seen.get(node)) {
                        return;
                    }
                    List<Integer> leaves = trap(node, seen).stream()
                            .flatMap(member -> graph.leaves(member).stream())
                            .distinct()
                            .toList();
                    boolean jointly = graph.leaves(node).stream().allMatch(untrapped::get);
                    List<Integer> named = jointly
                            ? graph.leaves(node)
                            : leaves.stream()
                                    .filter(leaf -> !untrapped.get(leaf))
                                    .toList();
                    int state = jointly ? firstThatCannotComplete(named, leaves) : named.get(0);
                    if (!reported.get(state)) {
                        named.forEach(reported::set);
                        findings.add(
                                DiagnosticCode.CANNOT_FINISH,
                                chart.state(state).name().place(),
                                "no final or accepting state can be reached from "
                                        + MessageText.list(named.stream()
                                                .map(chart::stateName)
                                                .toList()) + (jointly && named.size() > 1 ? " together" : ""),
                                () -> chart.help(
                                        "add a transition that leads on to an end",
                                        ", or mark a state 'accepting: true'"),
                                () -> traces.to(graph.configurations().get(node)));
                    }
                });
    }

    /** Returns the first named leaf whose parent never completes in the trap, or else the first named leaf. */
    private int firstThatCannotComplete(List<Integer> named, List<Integer> leavesOfTrap) {
        StateHierarchy tree = chart.hierarchy();
        Set<Integer> completing =
                leavesOfTrap.stream().filter(tree::isFinal).map(tree::parent).collect(Collectors.toSet());
        return named.stream()
                .filter(leaf -> !completing.contains(tree.parent(leaf)))
                .findFirst()
                .orElse(named.get(0));
    }

    private List<Integer> trap(int first, BitSet seen) {
        List<Integer> members = new ArrayList<>(List.of(first));
        seen.set(first);
        for (int i = 0; i < members.size(); i++) {
            for (ConfigurationEdge edge : graph.enabledEdges(members.get(i))) {
                if (!seen.get(edge.target())) {
                    seen.set(edge.target());
                    members.add(edge.target());
                }
            }
        }
        return members;
    }
}
