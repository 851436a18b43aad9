package dev.detent.internal.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one step writes.
 *
 * @param before the row that the step began from, which must still be there; null for a new instance
 * @param finishedAt null unless the instance is done
 * @param entry null if the revision is as before: the instance was only upgraded, or refused an event with a key
 * @param dropsDeadline whether the stored deadline is out of date
 * @param droppedAttempts the items of the attempts that are no longer to be made
 */
public record InstanceChange(
        @Nullable InstanceRow before,
        InstanceRow after,
        @Nullable Long finishedAt,
        @Nullable HistoryRow entry,
        @Nullable Keyed keyed,
        boolean dropsDeadline,
        List<String> droppedAttempts,
        List<WorkItem> added) {
    /** The outcome to give to repeats of an idempotency key. */
    public record Keyed(String key, String outcome) {}

    public String id() {
        return after.id();
    }
}
