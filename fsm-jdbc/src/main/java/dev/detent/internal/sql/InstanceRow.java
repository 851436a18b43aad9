package dev.detent.internal.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;

/**
 * A row of {@code detent_instance}.
 *
 * @param stamp drawn afresh by each write, so that it also tells apart writes that leave the revision as it is
 * @param entered for each active state, enclosing ones included, since when it has been active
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
                JsonColumn.read(row.getString(6)).numbers());
    }

    /** When its active states last changed. */
    public long enteredAt() {
        return Collections.max(entered.values());
    }
}
