package dev.detent.internal.verify.search;

import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.table.Macrostep;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of an instance at rest in a real run.
 *
 * @param assigned the values of the data fields that have been set; the other fields have their starting values
 * @param tasks the states whose task is running
 * @param work the children and the undos, as {@link SearchWork} keeps them
 */
record SearchState(
        int row,
        Map<String, Object> assigned,
        SearchTimers timers,
        Set<Integer> tasks,
        List<SymbolicEvent> deferredEvents,
        PendingWork work) {
    static final SearchState UNSTARTED =
            new SearchState(Macrostep.BEFORE_START, Map.of(), SearchTimers.NONE, Set.of(), List.of(), PendingWork.NONE);

    /**
     * An event that the instance has deferred or raised.
     *
     * @param payload the values of the event's declared fields, or null for an event that was raised with none
     */
    record SymbolicEvent(int event, @Nullable Map<String, Object> payload) {}
}
