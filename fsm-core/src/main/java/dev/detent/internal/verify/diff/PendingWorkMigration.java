package dev.detent.internal.verify.diff;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.expr.Field;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.table.TimerPlan;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds what a new version of a workflow does to the pending work of stored instances: their deferred events, task
 * results, timers and tasks.
 */
final class PendingWorkMigration {
    /**
     * A timer or a task.
     *
     * @param key a value that is equal in both versions if the new one continues the work
     */
    private record Work(String key, String description) {}

    private PendingWorkMigration() {}

    /** Returns a sentence on each deferred event and task result that would not restore, or would lose a value. */
    static List<String> obstacles(Table before, Table after) {
        Stream<String> ofEvents = before.deferrableEvents().stream()
                .sorted()
                .map(before::triggerName)
                .flatMap(event -> ofDeferredEvent(before, after, event));
        Stream<String> ofTasks = before.schedule().stateSchedules().keySet().stream()
                .sorted()
                .flatMap(state -> ofTaskResult(before, after, state));
        Stream<String> ofUndosAndChildren = before.schedule().stateSchedules().keySet().stream()
                .sorted()
                .flatMap(state -> ofUndoOrChildren(before, after, state).stream());
        return Stream.of(ofEvents, ofTasks, ofUndosAndChildren)
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    /** Returns a sentence if the new version could not undo the state's task, or would lose the state's children. */
    private static Optional<String> ofUndoOrChildren(Table before, Table after, int state) {
        TaskPlan task = before.schedule().of(state).task();
        int successor = successorOf(before, after, state).orElse(StateHierarchy.ROOT);
        TaskPlan next = after.schedule().of(successor).task();
        if (task != null
                && task.undo() != null
                && after.schedule()
                        .stateThatUndoes(successor, task.name(), task.undo().name())
                        .isEmpty()) {
            return Optional.of("an instance that has run " + task.phrase()
                    + " will not restore, since nothing could undo that; keep the task and its 'undo'"
                    + " in some state, which need not be reachable");
        }
        return task != null
                        && task.children() != null
                        && successor != StateHierarchy.ROOT
                        && (next == null || !next.phrase().equals(task.phrase()))
                ? Optional.of("an instance whose children " + quote(task.name()) + " still run in "
                        + quote(before.states().get(state))
                        + " will not restore; keep that state's 'children' until no instance is in it")
                : Optional.empty();
    }

    /** Returns the names of the descendants whose own definitions have changed. */
    static Stream<String> changedDescendants(Table before, Table after) {
        return before.schedule().childWorkflows().stream()
                .flatMap(old -> after.schedule().childWorkflows().stream()
                        .filter(old::equals)
                        .flatMap(next -> Stream.concat(
                                next.table().equals(old.table()) ? Stream.empty() : Stream.of(old.name()),
                                changedDescendants(old.table(), next.table()))))
                .distinct();
    }

    /** Returns whether a state has lost a timer or a task, so that its snapshots restore only as another version's. */
    static boolean needsUpgrade(Table before, Table after) {
        return before.schedule().stateSchedules().keySet().stream()
                .anyMatch(state -> !successorOf(before, after, state)
                        .map(successor -> keysOf(after, successor))
                        .orElse(List.of())
                        .containsAll(keysOf(before, state)));
    }

    /**
     * Returns a sentence on each timer and task that a restored instance does not continue. It continues those that its
     * state still has, and those that have moved to a parent or a child.
     */
    static List<String> lost(Table before, Table after) {
        FieldRenaming renaming =
                FieldRenaming.between(before.fields().data(), after.fields().data());
        return before.schedule().stateSchedules().keySet().stream()
                .sorted()
                .flatMap(state -> {
                    List<String> kept = heirsOf(before, after, state)
                            .flatMap(heir -> keysOf(after, heir).stream())
                            .toList();
                    return workOf(before, state, renaming)
                            .filter(work -> !kept.contains(work.key()))
                            .map(work -> "an instance that is stored in "
                                    + quote(before.states().get(state))
                                    + " will not continue " + work.description()
                                    + ", since neither that state nor a parent or a"
                                    + " child has it; in any other state it runs afresh");
                })
                .toList();
    }

    /** Returns what it means for stored instances that the new workflow's version is not above the old one's. */
    static String adviceOnVersion(Table before, Table after) {
        String raise = "raise 'version' above " + before.version();
        return after.version() == before.version()
                ? raise + ", so that stored instances are upgraded"
                : "version " + after.version() + " is the lower one, so stored instances go back to it, and keep"
                        + " what it does not declare; if it is meant to be a new version, " + raise;
    }

    private static Optional<Integer> successorOf(Table before, Table after, int state) {
        return MigrationAnalysis.successorOf(before.states().get(state), before, after)
                .map(after.stateNumbers()::get);
    }

    /** Returns the new states that may continue an old state's work. If that state is gone, any of them may. */
    private static Stream<Integer> heirsOf(Table before, Table after, int state) {
        Optional<Integer> successor = successorOf(before, after, state);
        return after.schedule().stateSchedules().keySet().stream()
                .filter(other -> successor.isEmpty() || after.hierarchy().areOnOneBranch(successor.get(), other))
                .sorted();
    }

    private static List<String> keysOf(Table table, int state) {
        return workOf(table, state, FieldRenaming.NONE).map(Work::key).toList();
    }

    private static Stream<Work> workOf(Table table, int state, FieldRenaming renaming) {
        StateSchedule stateSchedule = table.schedule().of(state);
        return Stream.concat(
                stateSchedule.timers().stream()
                        .map(table::triggerName)
                        .map(timer -> new Work(
                                TimerPlan.comparableName(timer, renaming::newNameOf), "the timer " + quote(timer))),
                Stream.ofNullable(stateSchedule.task()).map(task -> new Work(task.phrase(), task.phrase())));
    }

    /** Returns a sentence on each change to stored fields. A lower version keeps those that it does not declare. */
    private static Stream<String> ofFields(List<Field> stored, List<Field> declared, boolean goesBack, String owner) {
        List<String> names = Field.names(declared);
        List<Field> affected = stored.stream()
                .filter(field -> !goesBack || names.contains(field.name()))
                .toList();
        return FieldChanges.between(affected, declared).describe(owner);
    }

    private static Stream<String> ofDeferredEvent(Table before, Table after, String event) {
        String owner = "the deferred event " + quote(event);
        if (!after.events().contains(event)) {
            return Stream.of(
                    "an instance that has stored " + owner + " will not restore; keep the event under 'events'");
        }
        return ofFields(
                before.fields().payloadOf(event),
                after.fields().payloadOf(event),
                after.version() < before.version(),
                owner);
    }

    /**
     * Returns a sentence on each change to the result fields of a state's task. A result is stored from the end of its
     * task until a step has taken the result.
     */
    private static Stream<String> ofTaskResult(Table before, Table after, int state) {
        TaskPlan task = before.schedule().of(state).task();
        if (task == null || !task.isJava()) {
            return Stream.empty();
        }
        Optional<Integer> successor = successorOf(before, after, state);
        Optional<Integer> continuation = successor.isPresent()
                ? after.schedule().continuationOfTask(successor.get(), task.name(), after.hierarchy())
                : heirsOf(before, after, state)
                        .filter(heir -> keysOf(after, heir).contains("the task " + quote(task.name())))
                        .findFirst();
        return continuation.stream()
                .flatMap(heir -> ofFields(
                        task.result(),
                        after.schedule().taskOf(heir).result(),
                        after.version() < before.version(),
                        "a result of the task " + quote(task.name())));
    }
}
