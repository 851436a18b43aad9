package dev.detent.internal.step;

import dev.detent.internal.table.Edge;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A linked row of the table: the view that callers have of the row, and the row's microsteps by trigger. */
final class LinkedRow<S, E, C> {
    final RowView<S, E> view;
    final @Nullable LinkedMicrostep<S, E, C> always;

    /** The events that the row defers, or null if it defers none. */
    private final @Nullable Set<Integer> deferred;

    /**
     * The row's triggers in ascending order. The first microstep of each is at the same index of {@link #microsteps}.
     */
    private final int[] triggers;

    private final LinkedMicrostep<S, E, C>[] microsteps;

    /**
     * Creates a row.
     *
     * @param firstMicrosteps the first microstep to try for each trigger that has any
     */
    LinkedRow(
            RowView<S, E> view, Set<Integer> defers, NavigableMap<Integer, LinkedMicrostep<S, E, C>> firstMicrosteps) {
        this.view = view;
        deferred = defers.isEmpty() ? null : defers;
        always = firstMicrosteps.get(Edge.ALWAYS);
        Map<Integer, LinkedMicrostep<S, E, C>> triggered = firstMicrosteps.tailMap(0);
        triggers = triggered.keySet().stream().mapToInt(Integer::intValue).toArray();
        microsteps = triggered.values().toArray(LinkedMicrostep::newArray);
    }

    boolean defers(int event) {
        return deferred != null && deferred.contains(event);
    }

    /** Returns the first microstep to try for an event or an internal trigger, or null if there is none. */
    @Nullable
    LinkedMicrostep<S, E, C> on(int trigger) {
        int index = Arrays.binarySearch(triggers, trigger);
        return index < 0 ? null : microsteps[index];
    }
}
