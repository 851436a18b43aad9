package dev.detent.internal.compile.check;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TimerPlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds cycles of {@code at} timers that never move their deadlines. Once those deadlines have passed, each timer fires
 * as soon as its state is entered, and the instance never comes to rest.
 */
public final class DeadlineLoops {
    private record Firing(int row, int trigger) {}

    private final Table table;
    private final Schedule schedule;
    private final List<TimerPlan> deadlines;

    private DeadlineLoops(Table table) {
        this.table = table;
        schedule = table.schedule();
        deadlines = schedule.timers()
                .filter(DeadlineLoops::isUnmovedByTime)
                .distinct()
                .toList();
    }

    public static void check(Chart chart, Table table, Findings findings) {
        DeadlineLoops loops = new DeadlineLoops(table);
        Set<Firing> seen = new HashSet<>();
        for (int row = 0; !loops.deadlines.isEmpty() && row < table.rows().size(); row++) {
            for (Firing first : loops.firingsIn(row).toList()) {
                List<Firing> path = new ArrayList<>();
                Firing next = first;
                for (; next != null && seen.add(next); next = loops.after(next)) {
                    path.add(next);
                }
                if (next != null && path.contains(next)) {
                    List<Edge> cycle = Lists.map(path.subList(path.indexOf(next), path.size()), loops::edgeOf);
                    findings.add(
                            DiagnosticCode.EVENTLESS_LOOP,
                            chart.declared(cycle.get(0).transitions().first()).place(),
                            "once its deadline has passed, this timer would fire for ever: "
                                    + table.route(next.row(), cycle),
                            "set the deadline to a later time, or leave out 'to' so that the state is not"
                                    + " entered again");
                }
            }
        }
    }

    private static boolean isUnmovedByTime(TimerPlan timer) {
        return timer.kind() == TimerDeclaration.Kind.AT
                && !requireNonNull(timer.expression()).readsNow();
    }

    private Stream<Firing> firingsIn(int row) {
        return IntStream.of(table.row(row).triggers())
                .filter(trigger -> schedule.is(InternalTrigger.Kind.TIMER, trigger)
                        && !schedule.internalTrigger(trigger).guarded()
                        && isUnmovedByTime(schedule.timer(trigger)))
                .mapToObj(trigger -> new Firing(row, trigger));
    }

    private Edge edgeOf(Firing firing) {
        return table.row(firing.row()).edgesOn(firing.trigger()).get(0);
    }

    /** Returns the firing that is certain to follow once all deadlines have passed, or null if none is. */
    private @Nullable Firing after(Firing firing) {
        Edge edge = edgeOf(firing);
        Label label = edge.label();
        if (!label.raised().isEmpty()
                || !table.row(edge.target()).edgesOn(Edge.ALWAYS).isEmpty()
                || deadlines.stream().anyMatch(timer -> timer.mayBeMovedBy(label))) {
            return null;
        }
        List<Integer> started = label.operations(Operation.Kind.START)
                .flatMap(start -> schedule.of(start.subject()).timers().stream())
                .filter(timer -> schedule.timer(timer).expression() != null)
                .toList();
        return firingsIn(edge.target())
                .filter(next -> started.equals(List.of(next.trigger())))
                .findFirst()
                .orElse(null);
    }
}
