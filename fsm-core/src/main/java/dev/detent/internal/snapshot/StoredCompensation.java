package dev.detent.internal.snapshot;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.RestoreException;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.pending.StoredInvocation;
import dev.detent.internal.pending.UndoLog;
import dev.detent.internal.pending.UndoRecord;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance's tasks to undo, as a snapshot describes them.
 *
 * @param undo the undo that is running or parked
 * @param waits the invocation of each active {@code compensate} state
 */
public record StoredCompensation(List<Entry> entries, List<StoredInvocation> undo, List<StoredInvocation> waits) {
    static final StoredCompensation NONE = new StoredCompensation(List.of(), List.of(), List.of());

    /**
     * An {@link UndoRecord} with the names of its state, its task and its undo. Its own state number has no meaning.
     */
    public record Entry(String state, String task, String undo, UndoRecord content) {}

    static StoredCompensation of(Table table, PendingWork work) {
        if (work.undoLog().isEmpty() && work.invocations().isEmpty()) {
            return NONE;
        }
        return new StoredCompensation(
                Lists.map(work.undoLog().records(), own -> {
                    TaskPlan task = table.schedule().taskOf(own.state());
                    return new Entry(
                            table.states().get(own.state()),
                            task.name(),
                            requireNonNull(task.undo()).name(),
                            own);
                }),
                work.undo().map(running -> Snapshot.stored(table, running)).stream()
                        .toList(),
                work.invocations().stream()
                        .filter(own -> table.schedule().taskOf(own.state()).kind() == TaskPlan.Kind.COMPENSATION)
                        .map(own -> Snapshot.stored(table, own))
                        .toList());
    }

    void addTo(Map<String, Object> snapshot) {
        SnapshotJson.putIfAny("toUndo", Lists.map(entries, StoredCompensation::write), snapshot);
        SnapshotJson.putIfAny("undoing", Lists.map(undo, SnapshotJson::write), snapshot);
        SnapshotJson.putIfAny("compensating", Lists.map(waits, SnapshotJson::write), snapshot);
    }

    private static JsonObject write(Entry entry) {
        UndoRecord own = entry.content();
        return new JsonObject()
                .with("state", entry.state())
                .with("run", entry.task())
                .with("undo", entry.undo())
                .with("key", own.key())
                .with("serial", own.serial())
                .with("effect", MessageText.kebabCase(own.effect()))
                .withOptional("result", own.result())
                .withOptional("open", own.open().isEmpty() ? null : Lists.map(own.open(), StoredCompensation::write))
                .with("demand", MessageText.kebabCase(own.demand()));
    }

    private static Map<String, Object> write(UndoRecord.OpenAttempt open) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("serial", open.invocation().serial());
        fields.put("attempt", open.invocation().attempt());
        SnapshotJson.putTime("due", open.invocation().due(), fields);
        SnapshotJson.putTime("until", open.awaitedUntil(), fields);
        return fields;
    }

    static StoredCompensation read(JsonFields snapshot) {
        return new StoredCompensation(
                snapshot.objects("toUndo", StoredCompensation::entry),
                snapshot.objects("undoing", SnapshotJson::work),
                snapshot.objects("compensating", SnapshotJson::work));
    }

    private static Entry entry(JsonFields fields) {
        String key = fields.text("key", "a string");
        return new Entry(
                fields.text("state", "a name"),
                fields.text("run", "a name"),
                fields.text("undo", "a name"),
                new UndoRecord(
                        0,
                        key,
                        fields.number("serial", 0, Long.MAX_VALUE),
                        fields.constant("effect", UndoRecord.Effect.class),
                        fields.has("result") ? fields.values("result") : null,
                        fields.objects(
                                "open",
                                open -> new UndoRecord.OpenAttempt(
                                        Invocation.waiting(
                                                0,
                                                key,
                                                open.number("serial", 0, Long.MAX_VALUE),
                                                (int) open.number("attempt", 1, Integer.MAX_VALUE),
                                                open.time("due")),
                                        open.time("until"))),
                        fields.constant("demand", UndoRecord.Demand.class)));
    }

    /** Returns the pending work with these parts. A version that lacks an undo cannot restore the instance. */
    PendingWork restore(PendingWork given, Table table, StoredStates states, InvocationRestorer invocations) {
        PendingWork work = given;
        boolean takesFailure = false;
        for (StoredInvocation wait : waits) {
            int state = states.activeState(wait.state()).orElse(StateHierarchy.ROOT);
            if (TaskPlan.COMPENSATION.equals(table.schedule().of(state).task())) {
                work = work.with(invocations.restore(state, TaskPlan.COMPENSATION, wait, false));
                takesFailure |= table.schedule().of(state).failed() != StateSchedule.NO_TRIGGER;
            }
        }
        List<UndoRecord> records = new ArrayList<>();
        for (Entry entry : entries) {
            int state = table.schedule()
                    .stateThatUndoes(
                            states.state(entry.state()).orElse(StateHierarchy.ROOT), entry.task(), entry.undo())
                    .orElseThrow(() -> new RestoreException(
                            "the snapshot's task " + quote(entry.task()) + " may have to be undone, and version "
                                    + table.version() + " of " + quote(table.name())
                                    + " has no undo for it; keep the task and its 'undo'"
                                    + " in some state, which need not be reachable"));
            TaskPlan task = table.schedule().taskOf(state);
            records.add(inState(
                    entry.content(),
                    state,
                    invocations.resultOrNull(task, entry.content().result())));
            for (StoredInvocation running : undo) {
                if (running.state().equals(entry.state())
                        && running.key().equals(entry.content().key())) {
                    work = work.with(invocations
                            .restore(state, requireNonNull(task.undo()), running, takesFailure)
                            .asUndo());
                }
            }
        }
        return records.isEmpty() ? work : work.with(new UndoLog(List.copyOf(records)));
    }

    private static UndoRecord inState(UndoRecord own, int state, @Nullable Map<String, Object> result) {
        List<UndoRecord.OpenAttempt> open = Lists.map(own.open(), attempt -> {
            Invocation stored = attempt.invocation();
            return new UndoRecord.OpenAttempt(
                    Invocation.waiting(state, own.key(), stored.serial(), stored.attempt(), stored.due()),
                    attempt.awaitedUntil());
        });
        return new UndoRecord(state, own.key(), own.serial(), own.effect(), result, open, own.demand());
    }
}
