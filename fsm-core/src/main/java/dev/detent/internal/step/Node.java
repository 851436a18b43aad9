package dev.detent.internal.step;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of the table, linked: what callers see of it, and its moves by event. */
final class Node<S, E, C> {
    /** Up to this many events, or four for each one that is taken, a row has a cell for every event. */
    private static final int ALWAYS_DENSE = 32;

    final RowView<S, E> view;
    final @Nullable Move<S, E, C> always;

    /** Null if {@link #moves} is indexed by event; else the events of its cells, ascending. */
    private final int @Nullable [] sparseEvents;

    private final Move<S, E, C>[] moves;

    /** @param firstMoves the first move to try for each of {@code events} */
    Node(
            RowView<S, E> view,
            @Nullable Move<S, E, C> always,
            int[] events,
            List<Move<S, E, C>> firstMoves,
            int allEvents) {
        this.view = view;
        this.always = always;
        boolean dense = allEvents <= Math.max(ALWAYS_DENSE, 4 * events.length);
        sparseEvents = dense ? null : events;
        moves = Move.newArray(dense ? allEvents : events.length);
        for (int i = 0; i < events.length; i++) {
            moves[dense ? events[i] : i] = firstMoves.get(i);
        }
    }

    /** The first move to try for an event, which may be {@link Numbering#UNKNOWN}. */
    @Nullable
    Move<S, E, C> on(int event) {
        int cell = sparseEvents == null ? event : Arrays.binarySearch(sparseEvents, event);
        return cell < 0 ? null : moves[cell];
    }
}
