package dev.detent.internal.step;

import dev.detent.internal.expr.Slots;
import dev.detent.internal.pending.PendingWork;

/** Where an instance begins: at the start, or where a stored one left off. */
public record InitialState(int row, long revision, Slots data, PendingWork pendingWork) {
    /** The revision before the start, which is revision 0. */
    static final long UNSTARTED = -1;

    public boolean hasStarted() {
        return revision != UNSTARTED;
    }
}
