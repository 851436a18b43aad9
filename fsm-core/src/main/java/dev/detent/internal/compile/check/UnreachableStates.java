package dev.detent.internal.compile.check;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.automata.Reachability;
import dev.detent.internal.compile.flatten.ConfigurationGraph;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.table.StateHierarchy;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Finds states to which nothing leads from the start. */
public final class UnreachableStates {
    private UnreachableStates() {}

    /**
     * Reports the unreachable states. Returns the names of all of them, including those that are not reported.
     *
     * @param waiting the states of regions that have been reported for waiting for each other
     */
    public static Set<String> check(ConfigurationGraph graph, BitSet waiting, Findings findings) {
        Chart chart = graph.chart();
        BitSet reached = reached(graph, findings.hasErrors(), new BitSet());
        // What lies behind those regions, or behind a timer that never fires, has a finding for its cause.
        BitSet blocked = new BitSet();
        chart.transitions().stream()
                .filter(resolved -> resolved.sources().stream()
                                .anyMatch(source ->
                                        waiting.get(source) || (reached.get(source) && isUnguardedTimer(resolved)))
                        && !resolved.targets().stream().allMatch(reached::get))
                .forEach(resolved -> resolved.targets().forEach(blocked::set));
        BitSet explained = blocked.isEmpty() ? reached : reached(graph, findings.hasErrors(), blocked);
        return report(chart, reached, explained, findings);
    }

    /** Reports the states other than those that may be reached, and returns their names. */
    public static Set<String> check(Chart chart, BitSet mayBeReached, Findings findings) {
        BitSet reached = (BitSet) mayBeReached.clone();
        addHistory(chart, reached);
        return report(chart, reached, reached, findings);
    }

    private static Set<String> report(Chart chart, BitSet reached, BitSet explained, Findings findings) {
        Set<String> names = new LinkedHashSet<>();
        for (int state = reached.nextClearBit(0);
                state < chart.states().size();
                state = reached.nextClearBit(state + 1)) {
            names.add(chart.stateName(state));
            int parent = chart.hierarchy().parent(state);
            if (!explained.get(state)
                    && (parent == StateHierarchy.ROOT || explained.get(parent))
                    && chart.shouldReport(DiagnosticCode.UNREACHABLE_STATE, state)) {
                findings.add(
                        DiagnosticCode.UNREACHABLE_STATE,
                        chart.state(state).name().place(),
                        "no run reaches " + quote(chart.stateName(state)),
                        chart.help(
                                "add a transition to it or remove it",
                                "; if stored instances are still in it, give it 'allow: unreachable-state'"));
            }
        }
        return names;
    }

    private static boolean isUnguardedTimer(ResolvedTransition resolved) {
        return resolved.declared().timer() != null
                && !resolved.declared().isGuarded()
                && resolved.sources().size() == 1;
    }

    private static BitSet reached(ConfigurationGraph graph, boolean afterErrors, BitSet further) {
        Chart chart = graph.chart();
        BitSet meant = (BitSet) chart.recovery().entered().clone();
        meant.or(further);
        if (afterErrors) {
            // A transition that was reported as an error has no edge, but its target was meant to be reached.
            BitSet taken = new BitSet();
            graph.edges()
                    .forEach(own -> own.forEach(
                            edge -> edge.transitionSet().taken().forEach(enabled -> taken.set(enabled.transition()))));
            chart.transitions().stream()
                    .filter(resolved -> !taken.get(resolved.number()))
                    .forEach(resolved -> resolved.targets().forEach(meant::set));
        }
        BitSet roots = new BitSet();
        for (int node = 0; !meant.isEmpty() && node < graph.size(); node++) {
            roots.set(node, graph.active(node).stream().anyMatch(meant::get));
        }
        roots.set(graph.start().target());
        BitSet reached = graph.statesIn(Reachability.forward(graph.graph(), roots));
        reached.or(meant);
        addHistory(chart, reached);
        return reached;
    }

    /**
     * Adds the history states that are reached. A history state is never active, so it counts as reached if the start
     * or a reached state leads to it.
     */
    private static void addHistory(Chart chart, BitSet reached) {
        StateHierarchy tree = chart.hierarchy();
        if (!tree.hasHistory()) {
            return;
        }
        Consumer<List<Integer>> mark =
                targets -> targets.stream().filter(tree::isHistory).forEach(reached::set);
        mark.accept(tree.start());
        chart.transitions().stream()
                .filter(resolved ->
                        resolved.fromAny() || resolved.sources().stream().anyMatch(reached::get))
                .forEach(resolved -> mark.accept(resolved.targets()));
        for (int state = reached.nextSetBit(0); state >= 0; state = reached.nextSetBit(state + 1)) {
            mark.accept(tree.initial(state));
        }
    }
}
