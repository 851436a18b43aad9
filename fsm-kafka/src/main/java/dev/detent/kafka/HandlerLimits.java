package dev.detent.kafka;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * The time and the space that one {@link RecordHandler} may use. Times are on the workflow's clock.
 *
 * @param asOf the time of the input or the poll. A later deadline is left to wait, even if the clock has passed it
 * @param until when to stop taking due steps
 * @param hasTime whether the transaction has time for a further step
 * @param stored the room for the instance's value in the store
 * @param sent the room for the value of a record that is sent on
 */
record HandlerLimits(
        Duration actionTimeout,
        Duration resendAfter,
        long asOf,
        long until,
        BooleanSupplier hasTime,
        RecordLimit stored,
        RecordLimit sent) {}
