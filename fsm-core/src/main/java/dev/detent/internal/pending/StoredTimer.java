package dev.detent.internal.pending;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A timer as a snapshot describes it.
 *
 * @param due the deadline, or {@link PendingWork#NEVER} once the timer has fired
 * @param does what the timer's transitions do, by which another version recognises the timer after its delay has
 *     changed. Null in a snapshot of format 1
 */
public record StoredTimer(
        String state, long delay, long due, @Nullable List<String> does) {
    public boolean hasFired() {
        return due == PendingWork.NEVER;
    }
}
