package dev.detent.internal.sql;

import dev.detent.jdbc.HistoryEntry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A row of {@code detent_history}.
 *
 * @param passed the leaves that the step entered and left again
 */
public record HistoryRow(
        long revision,
        Instant at,
        HistoryEntry.Kind kind,
        String trigger,
        Optional<String> event,
        Optional<String> key,
        List<String> states,
        List<String> passed,
        List<String> emitted)
        implements HistoryEntry {
    static final String COLUMNS = "revision, happened_at, kind, detail";

    static HistoryRow read(ResultSet row) throws SQLException {
        JsonColumn detail = JsonColumn.read(row.getString(4));
        return new HistoryRow(
                row.getLong(1),
                Instant.ofEpochMilli(row.getLong(2)),
                Kind.valueOf(row.getString(3)),
                detail.text("trigger").or(() -> detail.text("event")).orElse(""),
                detail.text("event"),
                detail.text("key"),
                detail.texts("states"),
                detail.texts("passed"),
                detail.texts("emitted"));
    }

    String detail() {
        Map<String, Object> fields = new LinkedHashMap<>();
        event.ifPresent(name -> fields.put("event", name));
        if (!event.equals(Optional.of(trigger))) {
            fields.put("trigger", trigger);
        }
        key.ifPresent(given -> fields.put("key", given));
        fields.put("states", states);
        if (!passed.isEmpty()) {
            fields.put("passed", passed);
        }
        if (!emitted.isEmpty()) {
            fields.put("emitted", emitted);
        }
        return JsonColumn.write(fields);
    }
}
