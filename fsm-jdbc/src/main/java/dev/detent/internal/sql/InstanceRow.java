package dev.detent.internal.sql;

import dev.detent.internal.json.JsonObject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A row of {@code detent_instance}.
 *
 * @param stamp a random number that each write replaces, which tells apart even writes that keep the revision
 * @param entered the time since which each active state has been active, including the enclosing states
 */
public record InstanceRow(
        String id, int version, long revision, long stamp, String snapshot, Map<String, Long> entered) {
    static final String COLUMNS = "i.id, i.version, i.revision, i.stamp, i.snapshot, i.entered";

    static InstanceRow read(ResultSet row) throws SQLException {
        return new InstanceRow(
                row.getString(1),
                row.getInt(2),
                row.getLong(3),
                row.getLong(4),
                row.getString(5),
                JsonColumn.read(row.getString(6), InstanceRow::times));
    }

    private static Map<String, Long> times(JsonObject byState) {
        Map<String, Long> times = new LinkedHashMap<>();
        byState.keys().forEach(state -> times.put(state, byState.number(state)));
        return times;
    }

    /** Returns the latest time at which one of the active states was entered. */
    public long enteredAt() {
        return Collections.max(entered.values());
    }
}
