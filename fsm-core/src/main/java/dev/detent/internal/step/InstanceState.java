package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.InstanceView;
import dev.detent.Outcome;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.ParentLink;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.pending.Upkeep;
import dev.detent.internal.snapshot.Snapshot;
import dev.detent.internal.snapshot.SnapshotJson;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The state of an instance between steps, and the view that callers have of it. Only a {@link #commit} changes that
 * state.
 */
public abstract class InstanceState<S, E, C> extends PendingWorkState<S, E, C> implements InstanceView<S, C> {
    /** When the state was entered, in epoch milliseconds. {@link WorkflowMeters} updates this if states are timed. */
    long enteredAt = WorkflowMeters.UNKNOWN_TIME;

    /** Null unless the workflow runs on bit sets. */
    @Nullable
    BitSetCursor<S, E, C> cursor;

    private int row;
    private long revision;

    /** The data as of the last commit. It differs from {@link #dataSlots} only in a step that has run a {@code set}. */
    private Slots committedData;

    /**
     * Creates an instance in the given state.
     *
     * @param context a context that {@link LinkedWorkflow#checkContext} has accepted
     */
    InstanceState(LinkedWorkflow<S, E, C> linked, @Nullable C context, RestingState initial) {
        super(linked, initial.pendingWork());
        contextObject = context;
        row = initial.row();
        revision = initial.revision();
        dataSlots = initial.data();
        committedData = initial.data();
        if (row == Table.NO_ROW) {
            cursor = new BitSetCursor<>(linked.bitSetRow(initial.configuration()));
        }
    }

    // The target row is a parameter because reading it from the outcome takes two dependent memory loads, which the
    // next step would wait for. Here and in dropStagedData, the data is compared before it is assigned, because even
    // storing the same reference pays for the garbage collector's write barrier.

    final AppliedStep<S, E> commit(int target, AppliedStep<S, E> outcome) {
        row = target;
        revision++;
        if (committedData != dataSlots) {
            committedData = dataSlots;
        }
        return outcome;
    }

    final AppliedStep<S, E> commit(LinkedRow<S, E, C> target, AppliedStep<S, E> outcome) {
        if (cursor != null) {
            cursor.committed = target;
        }
        return commit(target.number, outcome);
    }

    /** Returns the row that the last completed step left the instance in. */
    final LinkedRow<S, E, C> linkedRow() {
        return cursor == null ? linked.row(row) : cursor.committed;
    }

    @Override
    public final Configuration configuration() {
        return linkedRow().configuration();
    }

    /** Commits a change that takes no transition. */
    public final void commit(PendingWork next) {
        commitPendingWork(next);
        revision++;
    }

    /** Ends the instance where it is, and has its tasks undone. */
    public final void commitCancellation(long time) {
        commit(upkeepAt(time).afterCancel(pendingWork(), configuration()));
    }

    final long nextRevision() {
        return revision + 1;
    }

    final void dropStagedData() {
        if (dataSlots != committedData) {
            dataSlots = committedData;
        }
    }

    /** Reads a payload into the slots that expressions see; see {@link PayloadReader#read}. */
    final void loadPayload(PayloadReader reader, @Nullable Object payload) {
        if (eventSlots.size() < reader.size()) {
            eventSlots = new Slots(reader.size());
        }
        reader.read(payload, eventSlots);
    }

    /** Returns the row, revision, data and pending work that were last committed. */
    public final RestingState committedState() {
        return new RestingState(row, configuration(), revision, committedData, pendingWork());
    }

    /** Puts the instance in another state without a step, as is done to undo the commits since an earlier state. */
    public final void resetTo(RestingState state) {
        row = state.row();
        if (cursor != null) {
            cursor.committed = linked.bitSetRow(state.configuration());
        }
        revision = state.revision();
        dataSlots = state.data();
        committedData = state.data();
        commitPendingWork(state.pendingWork());
    }

    final Slots stagedData() {
        return dataSlots;
    }

    @SuppressWarnings("unchecked") // The constructor took the context as a C.
    public final @Nullable C contextOrNull() {
        return (C) contextObject;
    }

    /** Gives the instance the context as it has been loaded again, between two steps. */
    public final void replaceContext(@Nullable C context) {
        contextObject = linked.checkContext(context);
    }

    final boolean hasStarted() {
        return revision != RestingState.UNSTARTED;
    }

    /** Returns the number of the row that the last completed step left the instance in, if it has one. */
    public final int row() {
        return row;
    }

    /** Returns the declared names of the active leaves. */
    public final List<String> leafNames() {
        return linked.table.names(configuration());
    }

    /** Returns the declared names of all active states, each parent before its children. */
    public final List<String> activeStateNames() {
        Table table = linked.table;
        return Lists.map(table.active(configuration()), table.states()::get);
    }

    /** Returns the declared name of {@link #state()}. */
    public final String stateName() {
        return linked.table.states().get(linked.table.stateOf(configuration()));
    }

    /** Returns the events that the active states have transitions for. */
    public final List<E> allowedEvents() {
        return isCanceled() ? List.of() : linkedRow().allowed();
    }

    /** Returns whether the instance is in the state, or has entered it in the course of its latest step. */
    public final boolean hasReached(S state, @Nullable Outcome<S, E> latest) {
        Predicate<LinkedRow<?, ?, ?>> rows = linked.rowsWith(state);
        return rows.test(linkedRow())
                || (latest instanceof AppliedStep<S, E> step
                        && step.microsteps().stream().anyMatch(microstep -> rows.test(microstep.target)));
    }

    /** Returns when the instance entered its state, in epoch milliseconds, if states are timed. */
    public final long enteredAt() {
        return enteredAt;
    }

    /**
     * Returns when each active state was last entered, by name, or an empty map if the instance does not record that.
     */
    public final Map<String, Long> entryTimes() {
        return Snapshot.entryTimes(linked.table, pendingWork());
    }

    /** Returns the instance's sensitive values; see {@link LinkedWorkflow#sensitiveValues}. */
    public final SensitiveValues sensitiveValues() {
        return linked.sensitiveValues(this);
    }

    public final LinkedWorkflow<S, E, C> linked() {
        return linked;
    }

    public final Table table() {
        return linked.table;
    }

    /** Sets the time at which a restored instance entered its state, for the meter that times states. */
    public final void setEnteredAt(long time) {
        enteredAt = time;
    }

    /** Returns the id by which the log names this instance, or null if the instance has no id. */
    abstract @Nullable String idOrNull();

    @Override
    public final String id() {
        String id = idOrNull();
        if (id == null) {
            throw new IllegalStateException("a sync instance has an id only if its workflow was given identifyBy()");
        }
        return id;
    }

    @Override
    public final C context() {
        C context = contextOrNull();
        if (context == null) {
            throw new IllegalStateException(quote(linked.table.name()) + " has no context");
        }
        return context;
    }

    @Override
    public final Map<String, Object> data() {
        return dataSlots.toMap(linked.table.fields().data());
    }

    @Override
    public final S state() {
        return linkedRow().state();
    }

    @Override
    public final List<S> states() {
        return linkedRow().states();
    }

    @Override
    public final boolean isIn(S state) {
        return linked.rowsWith(state).test(linkedRow());
    }

    @Override
    public final Optional<Instant> nextDeadline() {
        return Optional.of(pendingWork().nextDeadline())
                .filter(time -> time != PendingWork.NEVER)
                .map(Instant::ofEpochMilli);
    }

    @Override
    public final Set<String> tags() {
        return linkedRow().properties().tags();
    }

    @Override
    public final boolean isAccepting() {
        return linkedRow().properties().accepting() && !isCanceled();
    }

    @Override
    public final boolean isDone() {
        return (linkedRow().isDone() && hasStarted()) || isCanceled();
    }

    /** Returns whether the instance is done, and has no undo left to run. */
    public final boolean isSettled() {
        return isDone() && !hasUndoWork();
    }

    /** Returns what changes the children and the compensation at the given time, in the next revision. */
    public final Upkeep upkeepAt(long time) {
        return new Upkeep(linked.table, idOrNull(), nextRevision(), time);
    }

    @Override
    public final boolean isCanceled() {
        return family().isCanceled();
    }

    @Override
    public final Optional<String> parentId() {
        return Optional.ofNullable(family().parent()).map(ParentLink::id);
    }

    @Override
    public final Map<String, String> children() {
        return family().childIds(linked.table);
    }

    @Override
    public final long revision() {
        return Math.max(revision, 0);
    }

    @Override
    public final String snapshot() {
        return SnapshotJson.write(Snapshot.of(linked.table, configuration(), revision(), committedData, pendingWork()));
    }

    @Override
    public String toString() {
        return linked.table.name() + " in " + linkedRow().name();
    }
}
