package dev.detent.internal.verify.checks;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.ReplayedRun;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Warns of the timers that never fire, because a shorter one always leaves their state first, or enters it again. */
final class UnfiredTimers {
    private UnfiredTimers() {}

    static void check(CheckContext context) {
        Table table = context.table;
        if (!table.schedule().hasTimers() || table.sendsToItself()) {
            return;
        }
        Map<Integer, Edge> ownEdges = new TreeMap<>();
        Map<Integer, Optional<Edge>> rivals = new HashMap<>();
        table.reachable().stream()
                .filter(table::isAtRest)
                .forEach(row -> table.row(row).edges().stream()
                        .filter(edge ->
                                table.schedule().is(InternalTrigger.Kind.TIMER, edge.trigger()) && !edge.onlyRefuses())
                        .forEach(edge -> {
                            ownEdges.putIfAbsent(edge.trigger(), edge);
                            rivals.merge(
                                    edge.trigger(),
                                    rivalOf(edge.trigger(), table.row(row), table),
                                    (first, next) -> next.isEmpty() ? next : first);
                        }));
        IntPredicate isAllowed = context.compilation.allowedIn(DiagnosticCode.TIMER_NEVER_FIRES);
        // A transition with several sources is a mistake only if it fires from none of them.
        Set<SourceSpan> firing = ownEdges.keySet().stream()
                .filter(timer -> rivals.getOrDefault(timer, Optional.empty()).isEmpty())
                .map(ownEdges::get)
                .map(context::placeOf)
                .collect(Collectors.toCollection(HashSet::new));
        ownEdges.forEach((timer, edge) -> rivals.getOrDefault(timer, Optional.empty())
                .filter(rival ->
                        !isAllowed.test(table.schedule().internalTrigger(timer).state())
                                && firing.add(context.placeOf(edge)))
                .ifPresent(rival -> report(context, edge, rival)));
    }

    /** Returns an edge of a timer that is certain to exit this timer's state before this timer is due. */
    private static Optional<Edge> rivalOf(int timer, Row row, Table table) {
        Schedule schedule = table.schedule();
        InternalTrigger own = schedule.internalTrigger(timer);
        return row.edges().stream()
                .filter(edge -> schedule.is(InternalTrigger.Kind.TIMER, edge.trigger())
                        && !schedule.internalTrigger(edge.trigger()).guarded())
                .filter(edge -> {
                    int state = schedule.internalTrigger(edge.trigger()).state();
                    long delay = schedule.timer(edge.trigger()).constantMillis();
                    boolean isEarlier = schedule.precedes(edge.trigger(), timer)
                            || (delay > 0 && delay < schedule.timer(timer).constantMillis());
                    return isEarlier
                            && (state == own.state() || table.hierarchy().contains(state, own.state()))
                            && row.edgesOn(edge.trigger()).stream()
                                    .allMatch(other -> other.transitions().taken().stream()
                                            .anyMatch(taken -> taken.hasTarget()
                                                    && table.hierarchy().contains(taken.domain(), state)));
                })
                .findFirst();
    }

    private static void report(CheckContext context, Edge unfired, Edge rival) {
        Table table = context.table;
        int state = table.schedule().internalTrigger(unfired.trigger()).state();
        boolean restarts = table.active(rival.target()).contains(state);
        context.findings.add(
                DiagnosticCode.TIMER_NEVER_FIRES,
                context.placeOf(unfired),
                quote(table.triggerName(unfired.trigger())) + " never fires, because "
                        + quote(table.triggerName(rival.trigger())) + " always " + (restarts ? "enters " : "leaves ")
                        + quote(table.states().get(state)) + (restarts ? " again first" : " first"),
                () -> restarts
                        ? "entering a state starts all its timers again; write the shorter one with 'every' and no 'to'"
                        : "change one of the delays, or move this timer to the state that follows",
                () -> context.replays
                        .shortestTo(
                                step -> step.steps().stream()
                                        .anyMatch(own -> own.edges().get(0).trigger() == rival.trigger()
                                                && own.row() >= 0
                                                && table.active(own.row()).contains(state)),
                                context.limits)
                        .map(ReplayedRun::trace)
                        .orElse(Trace.NONE));
    }
}
