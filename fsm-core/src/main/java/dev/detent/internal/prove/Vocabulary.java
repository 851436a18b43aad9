package dev.detent.internal.prove;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Meanings;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Duties;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.Signal;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One table's triggers, guards and operations, in terms that mean the same in another table: events and fields by name,
 * and timers and tasks by their place among those that are active.
 */
final class Vocabulary {
    private final Table table;
    private final Schedule schedule;
    private final Meanings meanings;
    private final IdentityHashMap<Condition, Meanings.Meaning> guards = new IdentityHashMap<>();
    private final List<Integer> completions;

    /** @param meanings shared with the other table's vocabulary */
    Vocabulary(Table table, Meanings meanings) {
        this.table = table;
        this.schedule = table.schedule();
        this.meanings = meanings;
        completions = IntStream.range(0, schedule.signals().size())
                .map(signal -> schedule.firstTrigger() + signal)
                .filter(trigger -> schedule.is(Signal.Kind.COMPLETION, trigger))
                .boxed()
                .toList();
    }

    Meanings.Meaning meaning(Condition guard) {
        return guards.computeIfAbsent(guard, key -> meanings.of(byName(guard.expression())));
    }

    /** The row's triggers, {@code always} too, by their terms. */
    Map<Object, Integer> triggers(int row) {
        Map<Object, Integer> triggers = new HashMap<>();
        table.row(row).edges().forEach(edge -> triggers.put(trigger(row, edge.trigger()), edge.trigger()));
        return triggers;
    }

    /** What is in force in a row without being an edge: the events that it defers, and the order of its timers. */
    List<Object> standing(int row) {
        return List.of(
                table.row(row).defers().stream()
                        .map(event -> trigger(row, event))
                        .collect(Collectors.toSet()),
                IntStream.of(table.row(row).triggers())
                        .filter(trigger -> schedule.is(Signal.Kind.TIMER, trigger))
                        .mapToObj(timer -> trigger(row, timer))
                        .toList());
    }

    List<Object> operations(int row, Edge edge) {
        return edge.label().operations().stream()
                .<Object>map(operation -> switch (operation.kind()) {
                    case SET ->
                        operation.assignments().stream()
                                .collect(Collectors.toMap(
                                        entry -> entry.target().field(), entry -> byName(entry.value())));
                    case DO, EMIT -> operation;
                    case RAISE -> List.of(operation.kind(), trigger(row, operation.subject()));
                    case START ->
                        List.of(
                                operation.kind(),
                                place(edge.target(), operation.subject()),
                                duties(operation.subject()));
                    case STOP -> List.of(operation.kind(), place(row, operation.subject()));
                })
                .toList();
    }

    private Object trigger(int row, int trigger) {
        if (!schedule.isSignal(trigger)) {
            return trigger == Edge.ALWAYS
                    ? List.of()
                    : List.of(table.triggerName(trigger), Set.copyOf(table.payloadOf(trigger)));
        }
        Signal signal = schedule.signal(trigger);
        return List.of(
                signal.kind(),
                signal.delay(),
                signal.kind() == Signal.Kind.COMPLETION
                        ? Collections.binarySearch(completions, trigger)
                        : place(row, signal.state()));
    }

    private long place(int row, int state) {
        return table.active(row).stream()
                .filter(other -> other < state && schedule.of(other).any())
                .count();
    }

    private List<Object> duties(int state) {
        Duties duties = schedule.of(state);
        return List.of(
                duties.timers().stream()
                        .map(timer -> schedule.signal(timer).delay())
                        .collect(Collectors.toSet()),
                Optional.ofNullable(duties.task()));
    }

    private static Expr byName(Expr expr) {
        if (expr instanceof Expr.Apply apply) {
            List<Expr> operands = new ArrayList<>();
            apply.operands().forEach(operand -> operands.add(byName(operand)));
            return new Expr.Apply(apply.type(), apply.operator(), operands);
        }
        return expr instanceof Expr.Read read ? new Expr.Read(read.origin(), 0, read.field()) : expr;
    }
}
