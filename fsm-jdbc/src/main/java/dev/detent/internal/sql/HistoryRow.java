package dev.detent.internal.sql;

import dev.detent.internal.json.JsonObject;
import dev.detent.jdbc.HistoryEntry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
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
        long revision = row.getLong(1);
        Instant at = Instant.ofEpochMilli(row.getLong(2));
        Kind kind = Kind.valueOf(row.getString(3));
        return JsonColumn.read(
                row.getString(4),
                detail -> new HistoryRow(
                        revision,
                        at,
                        kind,
                        detail.optionalText("trigger")
                                .or(() -> detail.optionalText("event"))
                                .orElse(""),
                        detail.optionalText("event"),
                        detail.optionalText("key"),
                        detail.names("states"),
                        detail.names("passed"),
                        detail.names("emitted")));
    }

    String detail() {
        return SqlText.escaped(new JsonObject()
                .withOptional("event", event.orElse(null))
                .withOptional("trigger", event.equals(Optional.of(trigger)) ? null : trigger)
                .withOptional("key", key.orElse(null))
                .with("states", states)
                .withNames("passed", passed)
                .withNames("emitted", emitted)
                .toString());
    }
}
