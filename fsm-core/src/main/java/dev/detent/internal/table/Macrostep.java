package dev.detent.internal.table;

import java.util.List;
import java.util.stream.Stream;

/**
 * The edges of one step, in order.
 *
 * @param row where it begins; {@link #BEFORE_START} for the start
 */
public record Macrostep(int row, List<Edge> edges) {
    public static final int BEFORE_START = -1;

    /** The row in which an edge is taken. */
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
