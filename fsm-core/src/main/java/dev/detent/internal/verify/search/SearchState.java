package dev.detent.internal.verify.search;

import dev.detent.internal.table.Macrostep;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of an instance at rest in a real run. The state has no clock, so that runs which differ only in the time of
 * day reach equal states.
 *
 * @param assigned the values of the data fields that have been set; the other fields have their starting values
 * @param timers the milliseconds that each running timer has left, by trigger
 * @param tasks the states whose task is running
 */
record SearchState(
        int row,
        Map<String, Object> assigned,
        Map<Integer, Long> timers,
        Set<Integer> tasks,
        List<SymbolicEvent> deferredEvents) {
    static final SearchState UNSTARTED =
            new SearchState(Macrostep.BEFORE_START, Map.of(), Map.of(), Set.of(), List.of());

    /**
     * An event that the instance has deferred.
     *
     * @param payload the values of the event's declared fields, or null for an event that was raised
     */
    record SymbolicEvent(int event, @Nullable Map<String, Object> payload) {}
}
