package dev.detent.internal.expr;

import org.jspecify.annotations.Nullable;

/** What a running expression reads. A class, so that the reads are plain loads. */
public class Environment {
    /** Replaced whole by each {@code set}, and never changed in place. */
    protected Slots dataSlots = Slots.NONE;

    /** Filled anew for each event that has payload fields. */
    protected Slots eventSlots = Slots.NONE;

    protected @Nullable Object contextObject;

    protected Slots readEvent() {
        return eventSlots;
    }
}
