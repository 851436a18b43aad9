package dev.detent.internal.step;

import dev.detent.internal.binding.ValueNumbering;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Says whether an instance's next step may run a Java action, without asking any guard. The answer is true if any
 * answers of the guards would lead to an action. A chart on bit sets has no edges to search, so there it is true if the
 * chart has any action.
 */
public final class ActionForecast<E> {
    private final Interpreter<?, E, ?> instance;
    private final Table table;

    ActionForecast(Interpreter<?, E, ?> instance) {
        this.instance = instance;
        table = instance.table();
    }

    public boolean ofStart() {
        return leadsToAction(row -> List.of(table.start()));
    }

    public boolean ofEvent(E event) {
        int number = instance.linked.numberOf(event);
        return number != ValueNumbering.UNKNOWN && leadsToAction(row -> row.edgesOn(number));
    }

    public boolean ofDueStep() {
        return leadsToAction(row -> row.edgesOn(instance.due().trigger()));
    }

    public boolean ofAdvance() {

        Set<Integer> followed = followedTriggers();
        return leadsToAction(row -> row.edges().stream()
                .filter(edge -> followed.contains(edge.trigger())
                        || table.schedule().is(InternalTrigger.Kind.COMPLETION, edge.trigger()))
                .toList());
    }

    /**
     * Searches the edges by which a step can go on: {@code always}, the deferred events, and what those edges raise.
     */
    private boolean leadsToAction(Function<Row, List<Edge>> first) {
        if (table.chart() != null) {
            return instance.linked.hasActions;
        }
        Set<Integer> followed = followedTriggers();
        Set<Integer> visited = new HashSet<>();
        Deque<Edge> pending = new ArrayDeque<>(first.apply(table.row(instance.row())));
        while (!pending.isEmpty()) {
            Edge edge = pending.remove();
            if (edge.label().operations(Operation.Kind.DO).findAny().isPresent()) {
                return true;
            }
            for (int raised : edge.label().raised()) {
                if (followed.add(raised)) {
                    visited.forEach(row -> pending.addAll(table.row(row).edgesOn(raised)));
                }
            }
            if (visited.add(edge.target())) {
                followed.forEach(
                        trigger -> pending.addAll(table.row(edge.target()).edgesOn(trigger)));
            }
        }
        return false;
    }

    private Set<Integer> followedTriggers() {
        Set<Integer> triggers = new HashSet<>(Set.of(Edge.ALWAYS));
        instance.pendingWork().deferredEvents().forEach(deferred -> triggers.add(deferred.event()));
        return triggers;
    }
}
