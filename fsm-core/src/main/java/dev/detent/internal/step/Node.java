package dev.detent.internal.step;

import dev.detent.internal.table.Edge;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row of the table, linked: what callers see of it, and its moves by trigger. */
final class Node<S, E, C> {
    /** Up to this many events, or four for each one that is taken, a row has a cell for every event. */
    private static final int ALWAYS_DENSE = 32;

    final RowView<S, E> view;
    final @Nullable Move<S, E, C> always;
    final Set<Integer> defers;

    /** Null if {@link #moves} is indexed by event; else the events of its cells, ascending. */
    private final int @Nullable [] sparseEvents;

    private final Move<S, E, C>[] moves;
    private final Map<Integer, Move<S, E, C>> signals;

    /** @param firstMoves the first move to try for each trigger that has any */
    Node(RowView<S, E> view, Set<Integer> defers, NavigableMap<Integer, Move<S, E, C>> firstMoves, int allEvents) {
        this.view = view;
        this.defers = defers;
        always = firstMoves.get(Edge.ALWAYS);
        signals = Map.copyOf(firstMoves.tailMap(allEvents));
        Map<Integer, Move<S, E, C>> events = firstMoves.subMap(0, allEvents);
        boolean dense = allEvents <= Math.max(ALWAYS_DENSE, 4 * events.size());
        sparseEvents = dense
                ? null
                : events.keySet().stream().mapToInt(Integer::intValue).toArray();
        moves = dense ? Move.newArray(allEvents) : events.values().toArray(Move::newArray);
        if (dense) {
            events.forEach((event, move) -> moves[event] = move);
        }
    }

    /** The first move to try for an event, which may be {@link Numbering#UNKNOWN}. */
    @Nullable
    Move<S, E, C> on(int event) {
        int cell = sparseEvents == null ? event : Arrays.binarySearch(sparseEvents, event);
        return cell < 0 ? null : moves[cell];
    }

    @Nullable
    Move<S, E, C> onSignal(int trigger) {
        return signals.get(trigger);
    }
}
