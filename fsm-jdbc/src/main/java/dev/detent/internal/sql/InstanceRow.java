package dev.detent.internal.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code detent_instance}.
 *
 * @param stamp a random number that each write replaces, which tells apart even writes that keep the revision
 * @param lastOrdinal the ordinal of the revision's latest journal entry
 */
public record InstanceRow(String id, long stamp, Content content, Scheduling scheduling, int lastOrdinal) {
    static final String COLUMNS =
            "i.id, i.stamp, i.version, i.revision, i.snapshot, i.entered, i.reentered, i.finished_at,"
                    + " i.messages, i.scheduled_for, i.is_stranded, i.last_ordinal";
    static final int COLUMN_COUNT = 12;

    /**
     * The instance itself, which only a step or an upgrade changes.
     *
     * @param entered the time since which each active state has been active, including the enclosing states
     * @param reentered the time of the latest entry, for each state that has been entered again since
     * @param finishedAt null unless the instance is done
     * @param messages the number of messages that this snapshot belongs to
     */
    public record Content(
            int version,
            long revision,
            String snapshot,
            Map<String, Long> entered,
            Map<String, Long> reentered,
            @Nullable Long finishedAt,
            int messages) {
        /** Returns when each active state was last entered. */
        public Map<String, Long> entryTimes() {
            Map<String, Long> times = new LinkedHashMap<>(entered);
            times.putAll(reentered);
            return times;
        }

        public List<String> leaves() {
            return JsonColumn.read(snapshot, fields -> fields.names("states"));
        }
    }

    /**
     * The version of the workflow for which the instance's work items were worked out.
     *
     * @param isStranded whether that version cannot restore the instance, and so has left the items as they were
     */
    public record Scheduling(int version, boolean isStranded) {}

    static InstanceRow read(ResultSet row) throws SQLException {
        long finishedAt = row.getLong(8);
        boolean isFinished = !row.wasNull();
        return new InstanceRow(
                row.getString(1),
                row.getLong(2),
                new Content(
                        row.getInt(3),
                        row.getLong(4),
                        row.getString(5),
                        JsonColumn.readTimes(row.getString(6)),
                        JsonColumn.readTimes(row.getString(7)),
                        isFinished ? finishedAt : null,
                        row.getInt(9)),
                new Scheduling(row.getInt(10), row.getInt(11) != 0),
                row.getInt(12));
    }

    public InstanceRow withStamp(long changed) {
        return new InstanceRow(id, changed, content, scheduling, lastOrdinal);
    }
}
