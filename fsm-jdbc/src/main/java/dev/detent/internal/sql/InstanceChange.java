package dev.detent.internal.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one step writes to the database.
 *
 * @param before the row that the step began from, which must still be stored; null for a new instance
 * @param finishedAt when the instance finished; null unless it is done
 * @param entry the history entry; null if the revision is unchanged, because the instance was only upgraded, or refused
 *     an event that had an idempotency key
 * @param dropsDeadline whether the stored deadline is out of date
 * @param droppedAttempts the {@link WorkItem#item()} of each attempt that is no longer to be made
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
