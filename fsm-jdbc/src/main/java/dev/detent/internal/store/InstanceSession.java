package dev.detent.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.RestoreException;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.InstanceFactory;
import dev.detent.internal.driver.JournalDetails;
import dev.detent.internal.driver.KeyedEvent;
import dev.detent.internal.driver.WorkNeedingJava;
import dev.detent.internal.json.JsonObject;
import dev.detent.internal.repository.InstanceLockedException;
import dev.detent.internal.sql.DueChange;
import dev.detent.internal.sql.HistoryRow;
import dev.detent.internal.sql.InstanceChange;
import dev.detent.internal.sql.InstanceReader;
import dev.detent.internal.sql.InstanceRow;
import dev.detent.internal.sql.WorkItem;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.WorkflowStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one try of a call has read from the database, and the operations that the call can do with it. */
final class InstanceSession<S, E, C> {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private final StoreCall<S, E, C, ?> call;
    private final StoreCore<S, E, C> core;
    private final InstanceReader.Found found;
    private @Nullable LoadedInstance<S, E, C> loaded;

    InstanceSession(StoreCall<S, E, C, ?> call, InstanceReader.Found found) {
        this.call = call;
        this.found = found;
        core = call.core;
    }

    Interpreter<S, E, C> instance() {
        return loaded().instance;
    }

    /** Returns the instance as it is in an earlier snapshot. */
    Interpreter<S, E, C> instanceAt(String snapshot) {
        return withContext(core.restore(call.id, snapshot, Map.of()));
    }

    LoadedInstance<S, E, C> loaded() {
        if (loaded == null) {
            InstanceRow row = row();
            loaded = new LoadedInstance<>(call, withContext(core.restore(row)), row);
            if (found.isToCancel() && !row.isPaused()) {
                loaded.cancelFirst();
            }
            found.owedAdvance().ifPresent(loaded::advanceFirst);
        }
        return loaded;
    }

    /** Returns the instance's options, of which none is available while it is paused. */
    List<Option<E>> options(@Nullable Object payload) {
        return row().isPaused() ? instance().optionsWhilePaused() : instance().options(payload);
    }

    /**
     * Returns the instance for an operator's change, which no step, no cancellation and no end of a child comes before.
     * The instance has no context, because the entity behind it may be gone.
     */
    LoadedInstance<S, E, C> loadedForOperator() {
        InstanceRow row = row();
        return new LoadedInstance<>(call, new Interpreter<>(core.linked, call.id, core.restore(row)), row);
    }

    /** Gives the instance its context, and returns whether that was possible. A failure of the loader is logged. */
    boolean tryToLoadContext(Interpreter<S, E, C> instance) {
        if (!core.hasJava) {
            return false;
        }
        try {
            instance.replaceContext(
                    call.environment.contexts().apply(instance.family().contextId(call.id)));
            return true;
        } catch (RuntimeException failure) {
            LOG.warn(
                    "{}: the context could not be loaded",
                    core.describe(call.id),
                    instance.sensitiveValues().redact(failure));
            return false;
        }
    }

    /**
     * Lets the result of an attempt begin from what this call has read. That is not done for a child, or if a step is
     * owed, because a cancellation can come and an owed step can go without a change to the row.
     */
    void keepForResult() {
        if (instance().family().parent() == null && found.owedAdvance().isEmpty()) {
            core.recentRows.keep(call.id, found);
        }
    }

    Optional<WorkItem> owedAdvance() {
        return found.owedAdvance();
    }

    boolean isToCancel() {
        return found.isToCancel();
    }

    InstanceRow row() {
        InstanceRow row = found.row().orElseThrow(() -> core.undelivered(UndeliveredException.Why.UNKNOWN_ID, call.id));
        if (call.mayWrite() && found.isLockedAt(core.now()) && !call.writer.overrides(row)) {
            throw new InstanceLockedException();
        }
        return row;
    }

    private Interpreter<S, E, C> withContext(RestingState state) {
        return core.withContext(call.id, state, call.environment.contexts());
    }

    /** Makes an instance that is not stored yet. The id must be free. */
    LoadedInstance<S, E, C> create(Function<InstanceFactory<S>, RestingState> initialState) {
        if (found.row().isPresent()) {
            throw core.undelivered(UndeliveredException.Why.ID_IN_USE, call.id);
        }
        loaded = new LoadedInstance<>(
                call, withContext(initialState.apply(core.instanceFactory).recordingEntries()), null);
        return loaded;
    }

    /** Returns the outcome that is stored under the event's idempotency key, or else takes the event. */
    CompletableFuture<Outcome<S, E>> fire(Command.Send<E> send) {
        E event = send.event();
        KeyedEvent keyed = send.options()
                .key()
                .map(key -> KeyedEvent.of(
                        key, core.storedNames.nameOfEvent(event), core.linked.payloadFieldsOf(event), send.payload()))
                .orElse(null);
        if (keyed == null || found.firstOutcome().isEmpty()) {
            return loaded().send(send, keyed);
        }
        JsonObject first = keyed.firstOutcome(
                found.firstOutcome().orElseThrow(),
                name -> core.storedNames.event(name).equals(Optional.of(event)));
        return completedFuture(core.outcomes.read(
                event,
                first,
                () -> withContext(core.restore(found.row().orElseThrow())).state()));
    }

    /** Carries out a worker's command. The instance's work items then are those of this version. */
    CompletableFuture<Void> work(Command<E> command) {
        return loaded().drive(command, step -> {}).thenCompose(finished -> {
            if (finished.failure() instanceof Error error) {
                // An error is not wrapped, so nothing has redacted it, and the workers store and log its text.
                return failedFuture(instance().sensitiveValues().redact(error));
            }
            finished.orThrow();
            return loaded().commits.reschedule();
        });
    }

    /**
     * Works out the instance's work items for this version, and takes no step. An instance that this version cannot
     * restore is marked as stranded. No context is loaded, unless a new task needs it for its key. If the
     * loader then fails, a work item takes over, so that the failure is counted and parked.
     */
    CompletableFuture<Void> reschedule() {
        InstanceRow row = row();
        RestingState state;
        try {
            state = core.restore(row);
        } catch (RestoreException stranded) {
            return writeBeside(row.with(new InstanceRow.Scheduling(core.table.version(), true)), List.of(), List.of());
        }
        Interpreter<S, E, C> instance = new Interpreter<>(core.linked, call.id, state);
        if (WorkNeedingJava.needsKeys(instance)) {
            if (!tryToLoadContext(instance)) {
                WorkItem item = WorkItem.scheduling(call.id, row.content().revision(), core.now());
                return call.writer
                        .write(new InstanceChange(
                                row,
                                row.rewritten(0),
                                List.of(),
                                null,
                                InstanceChange.WorkUpdate.NONE.adding(item),
                                List.of()))
                        .thenAccept(written -> {});
            }
            instance.evaluateTaskKeys();
        }
        return new LoadedInstance<>(call, instance, row).commits.reschedule();
    }

    /**
     * Keeps a claimed item from coming due until the instance's pause ends. The write fails if the instance has
     * changed, so no item is suspended after the end of the pause.
     */
    CompletableFuture<Void> suspend(WorkItem item) {
        return writeBeside(row(), List.of(), List.of(new DueChange.Suspend(item)));
    }

    /**
     * Adds an entry to the journal and keeps the snapshot, so this version need not be able to restore the instance.
     */
    CompletableFuture<Void> note(
            HistoryEntry.Kind kind, HistoryRow.Cause cause, boolean isPaused, List<DueChange> dueChanges) {
        InstanceRow row = row();
        HistoryRow entry = new HistoryRow(
                row.content().revision(),
                row.lastOrdinal() + 1,
                Instant.ofEpochMilli(core.now()),
                kind,
                cause,
                row.content().leaves(),
                List.of(),
                List.of(),
                JournalDetails.NONE);
        return writeBeside(row.withPaused(isPaused), List.of(entry), dueChanges);
    }

    private CompletableFuture<Void> writeBeside(
            InstanceRow changed, List<HistoryRow> entries, List<DueChange> dueChanges) {
        return call.writer
                .write(new InstanceChange(
                                found.row().orElseThrow(),
                                changed.rewritten(entries.size()),
                                entries,
                                null,
                                InstanceChange.WorkUpdate.NONE,
                                List.of())
                        .with(dueChanges))
                .thenAccept(written -> {});
    }
}
