package dev.detent.internal.table;

import java.util.List;
import java.util.stream.Stream;

/**
 * The edges that one step takes, in order.
 *
 * @param row the row in which the step begins, or {@link #BEFORE_START} for the step that starts an instance
 */
public record Macrostep(int row, List<Edge> edges) {
    public static final int BEFORE_START = -1;

    /** Returns the row in which the edge at the given position is taken. */
    public int sourceOf(int edge) {
        return edge == 0 ? row : edges.get(edge - 1).target();
    }

    public int end() {
        return sourceOf(edges.size());
    }

    public Stream<Operation> operations(Operation.Kind kind) {
        return edges.stream().flatMap(edge -> edge.label().operations(kind));
    }
}
