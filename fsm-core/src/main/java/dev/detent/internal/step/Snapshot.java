package dev.detent.internal.step;

import dev.detent.internal.expr.Slots;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance in names alone, so that it outlives any table.
 *
 * @param fingerprint of the pattern whose generated names the states are; null for declared states
 */
record Snapshot(
        String workflow,
        int version,
        long revision,
        List<String> states,
        Map<String, Object> data,
        @Nullable String fingerprint) {
    static Snapshot of(Table table, int row, long revision, Slots data) {
        return new Snapshot(
                table.name(),
                table.version(),
                revision,
                table.names(table.row(row).configuration()),
                data.toMap(table.variables().data()),
                table.fingerprint());
    }
}
