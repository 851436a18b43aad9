package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.Environment;
import dev.detent.internal.pending.EntryTimes;
import dev.detent.internal.pending.Family;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Table;
import org.jspecify.annotations.Nullable;

/** The part of an {@link InstanceState} that holds its committed pending work, in the full or the compact form. */
public abstract class PendingWorkState<S, E, C> extends Environment {
    final LinkedWorkflow<S, E, C> linked;

    /** The pending work, or null until it is next worked out from {@link #entryTimes}. */
    private @Nullable PendingWork pendingWork;

    /** The pending work in its {@linkplain EntryTimes compact form}, or null if that form is not known to be right. */
    private long @Nullable [] entryTimes;

    PendingWorkState(LinkedWorkflow<S, E, C> linked, PendingWork initial) {
        this.linked = linked;
        pendingWork = initial;
    }

    public abstract Configuration configuration();

    /** Stores pending work without a new revision: as part of a step's commit, or because a late result has come. */
    public final void commitPendingWork(PendingWork next) {
        pendingWork = next;
        entryTimes = null;
    }

    public final PendingWork pendingWork() {
        PendingWork present = pendingWork;
        if (present == null) {
            present = linked.entryTimes().expand(requireNonNull(entryTimes), configuration());
            pendingWork = present;
        }
        return present;
    }

    /**
     * Puts the pending work in its compact form, if it has one. That saves the memory of an idle instance, and lets the
     * next steps allocate nothing.
     */
    public final void compact() {
        if (entryTimes == null && pendingWork().hasOnlyTimersAndEntries()) {
            entryTimes = linked.entryTimes().compact(pendingWork(), configuration());
        }
        if (entryTimes != null) {
            pendingWork = null;
        }
    }

    /** Returns false only if it is certain that the latest step has left nothing to do before its call returns. */
    public final boolean mayHaveNewWork() {
        return entryTimes == null
                ? hasPendingWork()
                : linked.table.sendsToItself() || (!linked.deadlines.areAllFixed() && mayHaveWorkDue());
    }

    /** Returns false only if it is certain that no step and no attempt is due. The clock is read only for a timer. */
    public final boolean mayHaveWorkDue() {
        if (entryTimes == null) {
            return hasPendingWork();
        }
        long deadline = EntryTimes.deadlineOf(entryTimes);
        return deadline != PendingWork.NEVER && deadline <= now();
    }

    /** Commits what a step of one microstep does to compact pending work, or returns false if that has no such form. */
    final boolean commitEntries(LinkedMicrostep<S, E, C> microstep) {
        if (entryTimes == null || microstep.targetNumber == Table.NO_ROW) {
            return false;
        }
        EntryTimes.Change change = microstep.entryChange;
        if (change == null) {
            change = linked.entryTimes()
                    .changeOf(microstep.source.configuration(), microstep.edge, microstep.target.configuration());
            microstep.entryChange = change;
        }
        if (!change.isPossible()) {
            return false;
        }
        change.applyTo(entryTimes, now());
        if (pendingWork != null) {
            pendingWork = null;
        }
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // PendingWork.NONE is the only empty value.
    public final boolean hasPendingWork() {
        return pendingWork != PendingWork.NONE;
    }

    /** Returns the instance's parent and children, without making the pending work of a compacted instance again. */
    public final Family family() {
        return pendingWork == null ? Family.NONE : pendingWork.family();
    }

    final boolean hasUndoWork() {
        return pendingWork != null && pendingWork.undoLog().hasWork();
    }

    /** Returns the time on the workflow's clock, in epoch milliseconds. */
    public final long now() {
        return linked.clock().millis();
    }
}
