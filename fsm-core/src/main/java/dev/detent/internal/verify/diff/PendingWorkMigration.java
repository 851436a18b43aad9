package dev.detent.internal.verify.diff;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds what a new version of a workflow does to the pending work of stored instances: their deferred events, task
 * results, timers and tasks.
 */
final class PendingWorkMigration {
    private PendingWorkMigration() {}

    /** Returns a sentence on each deferred event and task result that would not restore, or would lose a value. */
    static List<String> obstacles(Table before, Table after) {
        Stream<String> ofEvents = before.rows().stream()
                .flatMap(row -> row.defers().stream())
                .distinct()
                .sorted()
                .map(before::triggerName)
                .flatMap(event -> ofDeferredEvent(before, after, event));
        Stream<String> ofTasks = before.schedule().stateSchedules().keySet().stream()
                .sorted()
                .flatMap(state -> ofTaskResult(before, after, state));
        return Stream.concat(ofEvents, ofTasks).distinct().toList();
    }

    /**
     * Returns a sentence on each timer and task that a state has lost. Restoring an instance drops those timers and
     * tasks, and starts any new ones afresh.
     */
    static List<String> lost(Table before, Table after) {
        return before.schedule().stateSchedules().keySet().stream()
                .sorted()
                .flatMap(state -> {
                    String name = before.states().get(state);
                    Integer successor = after.stateNumbers().get(name);
                    List<String> kept =
                            successor == null ? List.of() : workOf(after, after.representativeOf(successor));
                    return workOf(before, state).stream()
                            .filter(work -> !kept.contains(work))
                            .map(work -> "an instance that is stored in " + quote(name) + " will lose the progress of "
                                    + work);
                })
                .toList();
    }

    private static List<String> workOf(Table table, int state) {
        StateSchedule stateSchedule = table.schedule().of(state);
        return Stream.concat(
                        stateSchedule.timers().stream().map(timer -> "the timer " + quote(table.triggerName(timer))),
                        Stream.ofNullable(stateSchedule.task()).map(task -> "the task " + quote(task.name())))
                .toList();
    }

    private static Stream<String> ofDeferredEvent(Table before, Table after, String event) {
        String owner = "the deferred event " + quote(event);
        if (!after.events().contains(event)) {
            return Stream.of(
                    "an instance that has stored " + owner + " will not restore; keep the event under 'events'");
        }
        return FieldChanges.between(
                        before.fields().payloadOf(event), after.fields().payloadOf(event))
                .describe(owner);
    }

    /**
     * Returns a sentence on each change to the result fields of a state's task. A result is stored from the end of its
     * task until a step has taken the result.
     */
    private static Stream<String> ofTaskResult(Table before, Table after, int state) {
        TaskPlan task = before.schedule().of(state).task();
        Integer successor = after.stateNumbers().get(before.states().get(state));
        TaskPlan next = successor == null
                ? null
                : after.schedule().of(after.representativeOf(successor)).task();
        return task == null || next == null || !task.name().equals(next.name())
                ? Stream.empty()
                : FieldChanges.between(task.result(), next.result())
                        .describe("a result of the task " + quote(task.name()));
    }
}
