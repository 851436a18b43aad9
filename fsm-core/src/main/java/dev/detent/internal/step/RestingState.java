package dev.detent.internal.step;

import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.InstancePast;
import dev.detent.internal.pending.PendingWork;

/**
 * The row, revision, data and pending work with which an interpreter begins: those of a new instance, or those at which
 * a stored instance left off.
 */
public record RestingState(int row, long revision, Slots data, PendingWork pendingWork) {
    /** The revision of an instance that has not started. The start itself commits revision 0. */
    static final long UNSTARTED = -1;

    public boolean hasStarted() {
        return revision != UNSTARTED;
    }

    /** Returns this state of an instance that will record when it enters its states, from its next step on. */
    public RestingState recordingEntries() {
        return pendingWork.past().equals(InstancePast.NONE)
                ? new RestingState(row, revision, data, pendingWork.with(InstancePast.RECORDING))
                : this;
    }
}
