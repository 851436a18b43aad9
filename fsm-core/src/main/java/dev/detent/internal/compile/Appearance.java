package dev.detent.internal.compile;

import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Row;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a caller can see of a row without sending anything.
 *
 * @param end the row's own configuration if a run ends there, since which end was reached is the run's result
 */
record Appearance(
        boolean accepting,
        boolean done,
        Set<String> tags,
        @Nullable Configuration end) {
    static Appearance of(Row row) {
        return new Appearance(row.accepting(), row.done(), row.tags(), row.isEnd() ? row.configuration() : null);
    }
}
