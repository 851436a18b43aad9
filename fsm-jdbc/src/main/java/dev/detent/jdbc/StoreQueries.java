package dev.detent.jdbc;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a workflow's instances through indexes. A page holds up to {@code limit} items; {@code after} is null for the
 * first page, and then what {@link Page#next()} gave.
 *
 * <pre>{@code
 * Page<StoredInstance> stuck = store.queries().stuckIn(PAID, Duration.ofDays(2), 100, null);
 * }</pre>
 */
public interface StoreQueries<S> {
    /** The instances in which the state is active, under its name or a former one, the longest there first. */
    Page<StoredInstance> inState(S state, int limit, @Nullable String after);

    /** Those of {@link #inState} that have been there for at least this long. */
    Page<StoredInstance> stuckIn(S state, Duration atLeast, int limit, @Nullable String after);

    /** For each state that is active in any instance, in how many. States that the workflow has lost are left out. */
    Map<S, Long> counts();

    /** An entry for each revision, oldest first. */
    Page<HistoryEntry> history(String id, int limit, @Nullable String after);

    /** The work that has failed too often, by id. */
    Page<ParkedWork> parked(int limit, @Nullable String after);
}
