package dev.detent.internal.step;

import org.jspecify.annotations.Nullable;

/** Where an instance of a chart on bit sets is, in place of the numbers that an instance of a table keeps. */
final class BitSetCursor<S, E, C> {
    /** The configuration as of the last commit. */
    LinkedRow<S, E, C> committed;

    /** The configuration whose guards are being asked. */
    @Nullable
    BitSetRow<S, E, C> selecting;

    /** The running microstep, if it is {@link LinkedMicrostep#UNNUMBERED}. */
    @Nullable
    LinkedMicrostep<S, E, C> running;

    BitSetCursor(LinkedRow<S, E, C> committed) {
        this.committed = committed;
    }
}
