package dev.detent.internal.verify.diff;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.logic.GuardSemantics;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.Clause;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskKey;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.table.TimerPlan;
import dev.detent.internal.verify.search.CompletionNames;
import dev.detent.internal.verify.search.SearchedTable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Describes one table's triggers, guards and operations by keys that mean the same in another table. Events and fields
 * are identified by name, and timers and tasks by the position of their state among the active states that have timers
 * or a task.
 */
final class ComparableTable {
    private final Table table;
    private final Schedule schedule;
    private final GuardSemantics semantics;
    private final IdentityHashMap<Condition, GuardSemantics.Denotation> guards = new IdentityHashMap<>();
    private final CompletionNames completions;

    /**
     * Creates the comparable form of a table.
     *
     * @param meanings the semantics of guards, which must be shared with the other table's {@code ComparableTable}
     */
    ComparableTable(SearchedTable searched, GuardSemantics meanings) {
        this.table = searched.table();
        this.schedule = table.schedule();
        this.semantics = meanings;
        completions = searched.completions();
    }

    GuardSemantics.Denotation denotationOf(Condition guard) {
        return guards.computeIfAbsent(guard, key -> semantics.of(byName(guard.expression())));
    }

    /** Returns the row's triggers, including {@code always}, by their comparable keys. */
    Map<Object, Integer> triggers(int row) {
        Map<Object, Integer> triggers = new HashMap<>();
        table.row(row).edges().forEach(edge -> triggers.put(trigger(row, edge.trigger()), edge.trigger()));
        return triggers;
    }

    /** Returns what a row determines apart from its edges: the events that it defers, and the order of its timers. */
    List<Object> deferralsAndTimerOrder(int row) {
        return List.of(
                table.row(row).defers().stream()
                        .map(event -> trigger(row, event))
                        .collect(Collectors.toSet()),
                IntStream.of(table.row(row).triggers())
                        .filter(trigger -> schedule.is(InternalTrigger.Kind.TIMER, trigger))
                        .mapToObj(timer -> trigger(row, timer))
                        .toList());
    }

    /** Returns a value that is equal for edges whose operations nothing can tell apart. */
    List<Object> operations(int row, Edge edge) {
        CanonicalEffects effects = new CanonicalEffects();
        for (Operation operation : edge.label().operations()) {
            int subject = operation.subject();
            switch (operation.kind()) {
                case SET ->
                    effects.set(operation.assignments().stream()
                            .collect(Collectors.toMap(
                                    entry -> entry.target().field().behaviour(), entry -> byName(entry.value()))));
                case DO -> effects.run(operation.name());
                case LOG -> {}
                case EMIT -> effects.emit(operation.name(), payloadByName(operation));
                case RAISE -> effects.raise(trigger(row, subject), payloadByName(operation));
                case START -> {
                    effects.startOrStop(List.of(
                            operation.kind(), positionAmongScheduled(edge.target(), subject), stateSchedule(subject)));
                    Optional.ofNullable(schedule.of(subject).task())
                            .map(TaskPlan::key)
                            .ifPresent(key -> effects.computeKey(byName(key.expression())));
                }
                case STOP -> effects.startOrStop(List.of(operation.kind(), positionAmongScheduled(row, subject)));
            }
        }
        return effects.normalForm();
    }

    private static Map<String, Expr> payloadByName(Operation operation) {
        return operation.payload().stream()
                .collect(Collectors.toMap(entry -> entry.target().field().name(), entry -> byName(entry.value())));
    }

    /** Returns a value that is equal for rows which are certain to explain their refusals of an event alike. */
    Object refusal(int row, int event) {
        List<Condition> refusing = table.row(row).refusingGuards(event);
        if (refusing.stream().noneMatch(Condition::hasComputedReason)) {
            return refusing.stream()
                    .map(Condition::reason)
                    .filter(Objects::nonNull)
                    .findFirst();
        }
        return Lists.map(
                refusing,
                guard -> Lists.map(
                        guard.clauses(),
                        clause -> new Clause.Behaviour(
                                semantics.of(byName(clause.condition())),
                                clause.behaviour().reasonTexts(),
                                Lists.map(
                                        clause.reasonValues(),
                                        value -> value.readsSensitiveField() ? value : byName(value)))));
    }

    private Object trigger(int row, int trigger) {
        if (!schedule.isInternal(trigger)) {
            return trigger == Edge.ALWAYS
                    ? List.of()
                    : List.of(
                            table.triggerName(trigger),
                            Set.copyOf(Lists.map(table.payloadOf(trigger), Field::behaviour)));
        }
        InternalTrigger internalTrigger = schedule.internalTrigger(trigger);
        return List.of(
                internalTrigger.kind(),
                Optional.ofNullable(internalTrigger.timer()).map(ComparableTable::byName),
                internalTrigger.catchesUp(),
                internalTrigger.kind() == InternalTrigger.Kind.COMPLETION
                        ? completions.termOf(trigger)
                        : positionAmongScheduled(row, internalTrigger.state()));
    }

    private long positionAmongScheduled(int row, int state) {
        return table.active(row).stream()
                .filter(other -> other < state && schedule.of(other).hasTimersOrTask())
                .count();
    }

    private List<Object> stateSchedule(int state) {
        StateSchedule stateSchedule = schedule.of(state);
        return List.of(
                stateSchedule.timers().stream()
                        .map(schedule::internalTrigger)
                        .map(timer -> List.<Object>of(byName(requireNonNull(timer.timer())), timer.catchesUp()))
                        .collect(Collectors.toSet()),
                Optional.ofNullable(stateSchedule.task()).map(ComparableTable::byName));
    }

    private static TimerPlan byName(TimerPlan timer) {
        return timer.withExpression(ComparableTable::byName);
    }

    static TaskPlan byName(TaskPlan task) {
        TaskKey key = task.key();
        return new TaskPlan(
                task.kind(),
                task.name(),
                task.attempts(),
                task.backoff(),
                task.timeout(),
                Lists.map(task.result(), Field::behaviour),
                key == null ? null : new TaskKey(byName(key.expression()), key.text()),
                task.undo(),
                task.children() == null ? null : byName(task.children()));
    }

    private static ChildrenPlan byName(ChildrenPlan children) {
        return new ChildrenPlan(
                children.workflow(),
                children.each() == null ? null : byName(children.each()),
                null,
                children.key() == null ? null : byName(children.key()),
                children.data().entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, entry -> byName(entry.getValue()))),
                children.until(),
                children.workflow().finalStates().stream()
                        .filter(children.failOn()::contains)
                        .collect(Collectors.toSet()),
                children.abandons());
    }

    /** Returns an expression that is equal in any table whose fields have the same names and behaviour. */
    static Expr byName(Expr expr) {
        return expr.withLeaves(leaf -> leaf instanceof Expr.Read read
                ? new Expr.Read(read.origin(), 0, read.field().behaviour())
                : leaf);
    }
}
