package dev.detent.internal.compile.minimize;

import dev.detent.internal.table.Row;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a caller can observe of a row without sending an event.
 *
 * @param end the row's states if a run ends in the row, and otherwise null. They are observable because the end that a
 *     run reaches is the run's result
 */
public record RowObservation(
        boolean accepting,
        boolean done,
        Set<String> tags,
        Set<Integer> defers,
        @Nullable List<Integer> end) {
    public static RowObservation of(Row row) {
        return new RowObservation(
                row.accepting(),
                row.done(),
                row.tags(),
                row.defers(),
                row.hasNoEdges() ? row.configuration().states() : null);
    }
}
