package dev.detent.internal.step;

import dev.detent.internal.table.Table;
import java.util.List;

/** An instance in names alone, so that it outlives any table. */
public record Snapshot(String workflow, int version, long revision, List<String> states) {
    static Snapshot of(Table table, int row, long revision) {
        return new Snapshot(
                table.name(),
                table.version(),
                revision,
                table.names(table.row(row).configuration()));
    }
}
