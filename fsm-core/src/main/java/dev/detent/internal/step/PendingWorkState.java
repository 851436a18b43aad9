package dev.detent.internal.step;

import dev.detent.internal.expr.Environment;
import dev.detent.internal.pending.EntryTimes;
import dev.detent.internal.pending.Family;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Table;
import org.jspecify.annotations.Nullable;

/** The part of an {@link InstanceState} that holds its committed pending work, in the full or a compact form. */
public abstract class PendingWorkState<S, E, C> extends Environment {
    /** Pending work as {@link EntryTimes}, with the full form once that has been asked for. */
    private static final class Compact {
        final long[] times;

        @Nullable
        PendingWork expanded;

        Compact(long[] times) {
            this.times = times;
        }
    }

    final LinkedWorkflow<S, E, C> linked;

    /**
     * A {@link PendingWork}, a {@link Compact}, or null while {@link #onlyEntryTime} stands for the work. The forms
     * share a field, because one more would add eight bytes to every instance.
     */
    private @Nullable Object work;

    private long onlyEntryTime;

    PendingWorkState(LinkedWorkflow<S, E, C> linked, PendingWork initial) {
        this.linked = linked;
        work = initial;
    }

    public abstract Configuration configuration();

    /** Stores pending work without a new revision: as part of a step's commit, or because a late result has come. */
    public final void commitPendingWork(PendingWork next) {
        work = next;
    }

    public final PendingWork pendingWork() {
        if (work instanceof PendingWork full) {
            return full;
        }
        if (work instanceof Compact compact) {
            if (compact.expanded == null) {
                compact.expanded = linked.entryTimes().expand(compact.times, configuration());
            }
            return compact.expanded;
        }
        PendingWork entered = PendingWork.enteredAt(linked.table.active(configuration()), onlyEntryTime);
        work = entered;
        return entered;
    }

    /**
     * Releases the objects of the pending work until they are next needed, if they contain nothing but one entry time.
     * That saves a third of the memory of an idle instance whose workflow has timers.
     */
    public final void compact() {
        long time = pendingWork().onlyEntryTime();
        if (time != PendingWork.NEVER) {
            onlyEntryTime = time;
            work = null;
        }
    }

    /** Keeps the pending work as {@link EntryTimes} if it has that form, which lets the next steps allocate nothing. */
    public final void keepOnlyEntryTimes() {
        if (work instanceof PendingWork full && full.hasOnlyTimersAndEntries()) {
            long[] times = linked.entryTimes().compact(full, configuration());
            if (times != null) {
                work = new Compact(times);
            }
        }
    }

    /** Returns false only if it is certain that the latest step has left nothing to do before its call returns. */
    public final boolean mayHaveNewWork() {
        return hasPendingWork()
                && (!(work instanceof Compact)
                        || linked.table.sendsToItself()
                        || (!linked.deadlines.areAllFixed() && mayHaveWorkDue()));
    }

    /** Returns false only if it is certain that no step and no attempt is due. The clock is read only for a timer. */
    public final boolean mayHaveWorkDue() {
        if (hasPendingWork() && work instanceof Compact compact) {
            long deadline = EntryTimes.deadlineOf(compact.times);
            return deadline != PendingWork.NEVER && deadline <= now();
        }
        return hasPendingWork();
    }

    /**
     * Commits what a step of one microstep does to the entry times, or returns false if they do not stand for the work.
     */
    final boolean commitEntries(LinkedMicrostep<S, E, C> microstep) {
        if (!(work instanceof Compact compact) || microstep.targetNumber == Table.NO_ROW) {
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
        change.applyTo(compact.times, now());
        compact.expanded = null;
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // PendingWork.NONE is the only empty value.
    public final boolean hasPendingWork() {
        return work != PendingWork.NONE;
    }

    /** Returns the instance's parent and children, without making the pending work of a compacted instance again. */
    public final Family family() {
        return work instanceof PendingWork full ? full.family() : Family.NONE;
    }

    final boolean hasUndoWork() {
        return work instanceof PendingWork full && full.undoLog().hasWork();
    }

    /** Returns the time on the workflow's clock, in epoch milliseconds. */
    public final long now() {
        return linked.clock().millis();
    }
}
