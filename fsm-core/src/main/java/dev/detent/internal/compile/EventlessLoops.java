package dev.detent.internal.compile;

import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Reachability;
import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.model.Effect;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Finds steps that can never come to rest, whatever the guards say: rounds of {@code always}, or of raised events. */
final class EventlessLoops {
    private record Hop(int row, Edge edge) {}

    private final Flat flat;
    private final Table table;
    private final Traces traces;
    private final Findings findings;
    private final Map<String, Integer> eventNumbers;
    private final Set<Hop> reported = new HashSet<>();

    private EventlessLoops(Flat flat, Table table, Traces traces, Findings findings) {
        this.flat = flat;
        this.table = table;
        this.traces = traces;
        this.findings = findings;
        this.eventNumbers = table.eventNumbers();
    }

    static void check(Flat flat, Table table, Traces traces, Findings findings) {
        EventlessLoops loops = new EventlessLoops(flat, table, traces, findings);
        loops.checkAlways();
        loops.checkRaised();
    }

    /** A row is caught if no path of {@code always} edges leads from it to a row where a step can end. */
    private void checkAlways() {
        Nfa.Builder always = Nfa.builder();
        always.addStates(table.rows().size());
        BitSet resting = new BitSet();
        for (int row = 0; row < table.rows().size(); row++) {
            resting.set(row, table.row(row).canRest() || isInDoubt(row));
            for (Edge edge : table.row(row).edgesOn(Edge.ALWAYS)) {
                always.epsilon(row, edge.target());
            }
        }
        BitSet seen = Reachability.backward(always.build(), resting);
        for (int first = seen.nextClearBit(0); first < table.rows().size(); first = seen.nextClearBit(first)) {
            List<Hop> path = new ArrayList<>();
            int row = first;
            while (!seen.get(row)) {
                seen.set(row);
                List<Edge> edges = table.row(row).edgesOn(Edge.ALWAYS);
                path.add(new Hop(row, edges.get(edges.size() - 1)));
                row = edges.get(edges.size() - 1).target();
            }
            // The path ends on itself, or else joins a loop that has been reported.
            int joinsAt = path.stream().map(Hop::row).toList().indexOf(row);
            if (joinsAt >= 0) {
                report(path.subList(joinsAt, path.size()));
            }
        }
    }

    private void checkRaised() {
        Set<Hop> covered = new HashSet<>();
        for (int row = 0; row < table.rows().size(); row++) {
            for (Edge edge : table.row(row).edges()) {
                Hop first = new Hop(row, edge);
                if (!edge.label().names(Effect.Kind.RAISE).isEmpty() && !covered.contains(first)) {
                    List<Hop> step = certainHops(first);
                    if (step.size() > Interpreter.LONGEST_STEP) {
                        // Starting again from its early hops would show the same, and make a long chain slow to check.
                        covered.addAll(step.subList(0, step.size() / 2));
                        reportLastRound(step);
                    }
                }
            }
        }
    }

    /** Follows a step as far as it is certain: up to a guard, or an action, which might raise a way out. */
    private List<Hop> certainHops(Hop first) {
        List<Hop> step = new ArrayList<>();
        Queue<String> raised = new ArrayDeque<>();
        Hop hop = first;
        while (step.size() <= Interpreter.LONGEST_STEP
                && hop.edge().label().names(Effect.Kind.DO).isEmpty()) {
            step.add(hop);
            raised.addAll(hop.edge().label().names(Effect.Kind.RAISE));
            int row = hop.edge().target();
            List<Edge> next = table.row(row).edgesOn(Edge.ALWAYS);
            while (next.isEmpty() && !raised.isEmpty()) {
                Integer event = eventNumbers.get(raised.remove());
                next = event == null ? List.of() : table.row(row).edgesOn(event);
            }
            if (next.isEmpty() || next.get(0).label().isGuarded() || isInDoubt(row)) {
                break;
            }
            hop = new Hop(row, next.get(0));
        }
        return step;
    }

    private void reportLastRound(List<Hop> step) {
        int last = step.size() - 1;
        int before = step.subList(0, last).lastIndexOf(step.get(last));
        if (before >= 0) {
            List<Hop> round = new ArrayList<>(step.subList(before, last));
            Collections.rotate(round, -round.indexOf(Collections.min(round, Comparator.comparingInt(Hop::row))));
            report(round);
        }
    }

    private boolean isInDoubt(int row) {
        return table.row(row).configuration().states().stream()
                .anyMatch(flat.chart().doubts().left()::get);
    }

    private void report(List<Hop> round) {
        boolean isNew = round.stream().noneMatch(reported::contains);
        reported.addAll(round);
        if (!isNew) {
            return;
        }
        Hop first = round.get(0);
        int trigger = first.edge().trigger();
        for (int state : table.row(first.row()).configuration().states()) {
            for (Branch branch : flat.of(state)) {
                if (branch.trigger() == trigger
                        && branch.label().equals(first.edge().label())) {
                    findings.add(
                            Code.EVENTLESS_LOOP,
                            branch.declared().place(),
                            "a step would never come to rest: "
                                    + table.route(
                                            first.row(),
                                            round.stream().map(Hop::edge).toList()),
                            () -> "give one of these transitions a guard, or make it wait for an event from outside",
                            () -> traces.through(state, trigger));
                    return;
                }
            }
        }
    }
}
