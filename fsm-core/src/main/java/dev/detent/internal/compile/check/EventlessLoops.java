package dev.detent.internal.compile.check;

import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Reachability;
import dev.detent.internal.compile.flatten.ConfigurationGraph;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.step.MacrostepRunner;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/**
 * Finds steps that can never come to rest, whatever the guards answer: cycles of {@code always} transitions, or of
 * raised events.
 */
public final class EventlessLoops {
    private record RowEdge(int row, Edge edge) {}

    private final ConfigurationGraph graph;
    private final Table table;
    private final ShortestTraces traces;
    private final Findings findings;

    private final Set<RowEdge> reported = new HashSet<>();

    private EventlessLoops(ConfigurationGraph graph, Table table, ShortestTraces traces, Findings findings) {
        this.graph = graph;
        this.table = table;
        this.traces = traces;
        this.findings = findings;
    }

    /** Reports the eventless loops of a table, and returns whether there were any. */
    public static boolean check(ConfigurationGraph graph, Table table, ShortestTraces traces, Findings findings) {
        EventlessLoops loops = new EventlessLoops(graph, table, traces, findings);
        loops.checkAlways();
        loops.checkRaised();
        return !loops.reported.isEmpty();
    }

    /**
     * Reports cycles of {@code always} edges. A row is trapped if no path of such edges leads from it to a row in which
     * a step can end.
     */
    private void checkAlways() {
        Nfa.Builder always = Nfa.builder();
        always.addStates(table.rows().size());
        BitSet resting = new BitSet();
        for (int row = 0; row < table.rows().size(); row++) {
            resting.set(row, table.row(row).canRest() || mayHaveFaultyExit(row));
            for (Edge edge : table.row(row).edgesOn(Edge.ALWAYS)) {
                always.epsilon(row, edge.target());
            }
        }
        BitSet seen = Reachability.backward(always.build(), resting);
        for (int first = seen.nextClearBit(0); first < table.rows().size(); first = seen.nextClearBit(first)) {
            List<RowEdge> path = new ArrayList<>();
            int row = first;
            while (!seen.get(row)) {
                seen.set(row);
                List<Edge> edges = table.row(row).edgesOn(Edge.ALWAYS);
                path.add(new RowEdge(row, edges.get(edges.size() - 1)));
                row = edges.get(edges.size() - 1).target();
            }
            // The path either closes a new cycle, or joins a path that has already been followed.
            int joinsAt = path.stream().map(RowEdge::row).toList().indexOf(row);
            if (joinsAt >= 0 && shouldReport(path.get(joinsAt))) {
                report(path.subList(joinsAt, path.size()));
            }
        }
    }

    private void checkRaised() {
        Set<RowEdge> covered = new HashSet<>();
        for (int row = 0; row < table.rows().size(); row++) {
            for (Edge edge : table.row(row).edges()) {
                RowEdge first = new RowEdge(row, edge);
                if (!edge.label().raised().isEmpty() && !covered.contains(first)) {
                    List<RowEdge> step = certainEdges(first);
                    if (step.size() > MacrostepRunner.MAX_MICROSTEPS && shouldReport(first)) {
                        // Starting again from the step's early edges would find the same loop, and would make a long
                        // chain slow to check.
                        covered.addAll(step.subList(0, step.size() / 2));
                        reportLastCycle(step);
                    }
                }
            }
        }
    }

    /**
     * Returns the edges that a step is certain to take, starting with {@code first}. The list stops at a guard, an
     * action or a deferred event, any of which might end the loop.
     */
    private List<RowEdge> certainEdges(RowEdge first) {
        List<RowEdge> step = new ArrayList<>();
        Queue<Integer> raised = new ArrayDeque<>();
        RowEdge current = first;
        while (step.size() <= MacrostepRunner.MAX_MICROSTEPS
                && current.edge().label().names(Operation.Kind.DO).isEmpty()) {
            step.add(current);
            raised.addAll(current.edge().label().raised());
            int row = current.edge().target();
            List<Edge> next = table.row(row).edgesOn(Edge.ALWAYS);
            while (next.isEmpty()
                    && !raised.isEmpty()
                    && table.row(row).defers().isEmpty()) {
                next = table.row(row).edgesOn(raised.remove());
            }
            if (next.isEmpty() || next.get(0).label().isGuarded() || mayHaveFaultyExit(row)) {
                break;
            }
            current = new RowEdge(row, next.get(0));
        }
        return step;
    }

    private void reportLastCycle(List<RowEdge> step) {
        int last = step.size() - 1;
        int before = step.subList(0, last).lastIndexOf(step.get(last));
        if (before >= 0) {
            List<RowEdge> cycle = new ArrayList<>(step.subList(before, last));
            Collections.rotate(cycle, -cycle.indexOf(Collections.min(cycle, Comparator.comparingInt(RowEdge::row))));
            report(cycle);
        }
    }

    /**
     * Returns whether a loop through this edge should be reported. An instance of a flat workflow can be resumed in any
     * state, so every loop counts. In a nested or SCXML workflow, only a loop that a run can reach counts.
     */
    private boolean shouldReport(RowEdge current) {
        return (table.hierarchy().isFlat() && !graph.chart().definition().scxml())
                || traces.isTried(current.row(), current.edge().trigger());
    }

    private boolean mayHaveFaultyExit(int row) {
        return table.active(row).stream().anyMatch(graph.chart().recovery().left()::get);
    }

    private void report(List<RowEdge> cycle) {
        boolean isNew = cycle.stream().noneMatch(reported::contains);
        reported.addAll(cycle);
        if (!isNew) {
            return;
        }
        RowEdge first = cycle.get(0);
        EnabledTransition enabled = first.edge().transitions().first();
        findings.add(
                DiagnosticCode.EVENTLESS_LOOP,
                graph.chart().declared(enabled).place(),
                "a step would never come to rest: "
                        + table.route(
                                first.row(), cycle.stream().map(RowEdge::edge).toList()),
                () -> "give one of these transitions a guard, or make it wait for an event from outside",
                () -> traces.followedBy(
                        table.hierarchy().isFlat()
                                ? traces.to(enabled.source())
                                : traces.to(table.row(first.row()).configuration()),
                        first.edge().trigger()));
    }
}
