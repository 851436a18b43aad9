package dev.detent.internal.sql;

import dev.detent.internal.index.IndexedKeys;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code detent_instance}.
 *
 * @param stamp a random number that each write replaces, which tells apart even writes that keep the revision
 * @param lastOrdinal the ordinal of the revision's latest journal entry
 */
public record InstanceRow(
        String id,
        long stamp,
        Content content,
        Scheduling scheduling,
        int lastOrdinal,
        boolean isPaused,
        IndexedKeys indexed) {
    /**
     * Stands for the states of a canceled instance among its entered states, so that no query finds it waiting in one.
     */
    public static final String CANCELED = "(canceled)";

    static final String COLUMNS =
            "i.id, i.stamp, i.version, i.revision, i.snapshot, i.entered, i.reentered, i.finished_at,"
                    + " i.messages, i.scheduled_for, i.is_stranded, i.last_ordinal, i.is_paused, i.indexed_keys";
    static final int COLUMN_COUNT = 14;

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

        public Map<String, Object> data() {
            return JsonColumn.read(snapshot, fields -> fields.object("data"));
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
    public record Scheduling(int version, boolean isStranded) {
        /** Has the workers of any version work the items out again. */
        public static final Scheduling NONE = new Scheduling(0, false);
    }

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
                row.getInt(12),
                row.getInt(13) != 0,
                JsonColumn.readKeys(row.getString(14)));
    }

    /** Returns the instance as a query would find it. */
    public ListedInstance listed(String workflow) {
        return new ListedInstance(
                workflow,
                id,
                content.version(),
                content.revision(),
                content.snapshot(),
                content.entered(),
                isPaused,
                Instant.ofEpochMilli(Collections.max(content.entered().values())));
    }

    public InstanceRow withStamp(long changed) {
        return new InstanceRow(id, changed, content, scheduling, lastOrdinal, isPaused, indexed);
    }

    /** Returns the row as the next write leaves it, if that write only adds so many entries to the journal. */
    public InstanceRow rewritten(int entries) {
        return new InstanceRow(
                id,
                ThreadLocalRandom.current().nextLong(),
                content,
                scheduling,
                lastOrdinal + entries,
                isPaused,
                indexed);
    }

    public InstanceRow with(Content changed, IndexedKeys keys) {
        return new InstanceRow(id, stamp, changed, scheduling, lastOrdinal, isPaused, keys);
    }

    public InstanceRow with(Scheduling changed) {
        return new InstanceRow(id, stamp, content, changed, lastOrdinal, isPaused, indexed);
    }

    public InstanceRow withPaused(boolean paused) {
        return new InstanceRow(id, stamp, content, scheduling, lastOrdinal, paused, indexed);
    }
}
