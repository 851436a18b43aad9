package dev.detent.internal.step;

import dev.detent.internal.table.Edge;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row of the table, linked: what callers see of it, and its moves by trigger. */
final class LinkedRow<S, E, C> {
    final RowView<S, E> view;
    final @Nullable LinkedMicrostep<S, E, C> always;

    /** Null if there are none. */
    private final @Nullable Set<Integer> deferred;

    /** Ascending, with the first move of each at the same index of {@link #moves}. */
    private final int[] triggers;

    private final LinkedMicrostep<S, E, C>[] moves;

    /** @param firstMoves the first move to try for each trigger that has any */
    LinkedRow(RowView<S, E> view, Set<Integer> defers, NavigableMap<Integer, LinkedMicrostep<S, E, C>> firstMoves) {
        this.view = view;
        deferred = defers.isEmpty() ? null : defers;
        always = firstMoves.get(Edge.ALWAYS);
        Map<Integer, LinkedMicrostep<S, E, C>> triggered = firstMoves.tailMap(0);
        triggers = triggered.keySet().stream().mapToInt(Integer::intValue).toArray();
        moves = triggered.values().toArray(LinkedMicrostep::newArray);
    }

    boolean defers(int event) {
        return deferred != null && deferred.contains(event);
    }

    /** The first move to try for an event or a signal. */
    @Nullable
    LinkedMicrostep<S, E, C> on(int trigger) {
        int index = Arrays.binarySearch(triggers, trigger);
        return index < 0 ? null : moves[index];
    }
}
