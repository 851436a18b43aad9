package dev.detent.internal.verify.search;

import dev.detent.internal.table.Macrostep;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An instance at rest in a real run. It has no clock, so that runs which differ only in the time of day meet.
 *
 * @param assigned the data fields that have been set; the others are as they started
 * @param timers the milliseconds that each has left, by trigger
 * @param tasks the states whose task is running
 */
record SearchState(
        int row,
        Map<String, Object> assigned,
        Map<Integer, Long> timers,
        Set<Integer> tasks,
        List<DeferredEvent> held) {
    static final SearchState UNSTARTED =
            new SearchState(Macrostep.BEFORE_START, Map.of(), Map.of(), Set.of(), List.of());

    /** @param payload the declared fields; null for an event that was raised */
    record DeferredEvent(int event, @Nullable Map<String, Object> payload) {}
}
