package dev.detent.internal.sql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.detent.internal.sql.dialect.SqlCondition;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.StoredInstance;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Read-only queries that take workflows and states by name, so that they need no compiled workflow. Each query uses an
 * index. The command reads a database that it must not migrate, so the queries work on every schema.
 *
 * @param schema the version of the database's schema
 */
public record InstanceQueries(Database database, int schema) {
    private static final String LISTED = "i.id, i.version, i.revision, i.snapshot, i.entered";
    private static final Pattern ENTRY_CURSOR = Pattern.compile("(-?\\d{1,18})(?:\\.(\\d{1,9}))?");
    private static final Pattern TIME_AND_ID = Pattern.compile("(-?\\d{1,18}) (.*)", Pattern.DOTALL);
    private static final Pattern WORK_ITEM_CURSOR = Pattern.compile("([A-Z]*) (\\d{1,3}) (.*)", Pattern.DOTALL);

    /** Orders by time of entry and then by the id's code points, as the indexes of all the databases do. */
    private static final Comparator<Listed> LONGEST_THERE_FIRST = Comparator.comparing(Listed::enteredAt)
            .thenComparing(listed -> listed.id().codePoints().toArray(), Arrays::compare);

    public List<String> workflows() {
        return distinct("workflow FROM detent_instance WHERE workflow", List.of());
    }

    /** Returns the names of the states that are active in any instance of the workflow. */
    public List<String> states(String workflow) {
        return distinct("state FROM detent_state WHERE workflow = ? AND state", List.of(workflow));
    }

    /**
     * Returns the distinct values of an indexed column. Seeks from each value to the next, because DISTINCT would read
     * every row.
     */
    private List<String> distinct(String columnAndPlace, List<String> values) {
        return database.read(sql -> {
            List<String> found = new ArrayList<>();
            while (true) {
                String last = found.isEmpty() ? "" : found.get(found.size() - 1);
                Optional<String> next = sql.first(
                        "SELECT " + columnAndPlace + (found.isEmpty() ? " >= ?" : " > ?") + " ORDER BY 1 LIMIT 1",
                        row -> row.getString(1),
                        Stream.concat(values.stream(), Stream.of(last)).toArray());
                if (next.isEmpty()) {
                    return found;
                }
                found.add(next.get());
            }
        });
    }

    /** Returns a page of the workflow's instances, ordered by id. */
    public Page<StoredInstance> all(String workflow, int limit, @Nullable String after) {
        List<Listed> rows = database.read(sql -> sql.list(
                "SELECT " + LISTED + " FROM detent_instance i WHERE workflow = ? AND id " + (after == null ? ">=" : ">")
                        + " ? ORDER BY id LIMIT ?",
                row -> Listed.of(
                        workflow,
                        row,
                        Collections.max(JsonColumn.readTimes(row.getString(5)).values())),
                workflow,
                requireNonNullElse(after, ""),
                PageQuery.rowsToFetch(limit)));
        return PageQuery.of(rows, limit, Listed::id);
    }

    /**
     * Returns a page of the instances that are in one state, beginning with those that entered it first.
     *
     * @param names all the names under which the state is stored
     */
    public Page<StoredInstance> inState(
            String workflow, List<String> names, long enteredBy, int limit, @Nullable String after) {
        long rowsToFetch = PageQuery.rowsToFetch(limit);
        Matcher last = after == null ? null : PageQuery.parse(TIME_AND_ID, after);
        List<Listed> rows = new ArrayList<>();
        List<Object> position =
                last == null ? List.of(Long.MIN_VALUE, "") : List.of(Long.parseLong(last.group(1)), last.group(2));
        for (String name : names) {
            rows.addAll(database.read(sql -> {
                SqlCondition isLater = sql.dialect.compareRows(List.of("entered_at", "id"), ">", position);
                return sql.list(
                        "SELECT " + LISTED + ", s.entered_at FROM (SELECT id, entered_at FROM detent_state"
                                + " WHERE workflow = ? AND state = ? AND " + isLater.text() + " AND entered_at <= ?"
                                + " ORDER BY entered_at, id LIMIT ?) s"
                                + " CROSS JOIN detent_instance i WHERE i.workflow = ? AND i.id = s.id",
                        row -> Listed.of(workflow, row, row.getLong(6)),
                        SqlCondition.parameters(workflow, name, isLater, enteredBy, rowsToFetch, workflow));
            }));
        }

        rows.sort(LONGEST_THERE_FIRST);
        return PageQuery.of(rows, limit, row -> row.enteredAt().toEpochMilli() + " " + row.id());
    }

    /** Returns, for each stored name of a state, the number of instances in which the state is active. */
    public Map<String, Long> counts(String workflow) {
        return database
                .read(sql -> sql.list(
                        "SELECT state, count(*) FROM detent_state WHERE workflow = ? GROUP BY state",
                        row -> Map.entry(row.getString(1), row.getLong(2)),
                        workflow))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public Page<HistoryEntry> history(String workflow, String id, int limit, @Nullable String after) {
        Matcher last = PageQuery.parse(ENTRY_CURSOR, requireNonNullElse(after, "-1"));
        int ordinal = last.group(2) == null ? 0 : Integer.parseInt(last.group(2));
        List<HistoryRow> rows =
                historyAfter(workflow, id, Long.parseLong(last.group(1)), ordinal, PageQuery.rowsToFetch(limit));
        return PageQuery.of(rows, limit, row -> row.revision() + (row.ordinal() == 0 ? "" : "." + row.ordinal()));
    }

    public boolean exists(String workflow, String id) {
        return database.read(
                sql -> sql.exists("SELECT 1 FROM detent_instance WHERE workflow = ? AND id = ?", workflow, id));
    }

    /**
     * Returns the leaves that the instance has been in after the revision, including those entered and left in a step.
     */
    public List<String> leavesAfter(String workflow, String id, long revision) {
        return historyAfter(workflow, id, revision, Integer.MAX_VALUE, Long.MAX_VALUE).stream()
                .flatMap(row -> Stream.concat(row.passed().stream(), row.states().stream()))
                .toList();
    }

    private List<HistoryRow> historyAfter(String workflow, String id, long revision, int ordinal, long limit) {
        List<String> key = List.of("revision", schema == 1 ? "0" : "ordinal");
        return database.read(sql -> {
            SqlCondition isLater = sql.dialect.compareRows(key, ">", List.of(revision, ordinal));
            return sql.list(
                    "SELECT " + String.join(", ", key)
                            + ", happened_at, kind, detail FROM detent_history WHERE workflow = ? AND id = ? AND "
                            + isLater.text() + " ORDER BY 1, 2 LIMIT ?",
                    HistoryRow::read,
                    SqlCondition.parameters(workflow, SqlText.name("the id", id), isLater, limit));
        });
    }

    public Page<ParkedWork> parked(String workflow, int limit, @Nullable String after) {
        Matcher last = PageQuery.parse(WORK_ITEM_CURSOR, requireNonNullElse(after, " 0 "));
        int idLength = Math.min(Integer.parseInt(last.group(2)), last.group(3).length());
        List<Object> position = List.of(
                last.group(3).substring(0, idLength),
                last.group(1),
                last.group(3).substring(idLength));
        List<Parked> rows = database.read(sql -> {
            SqlCondition isLater = sql.dialect.compareRows(List.of("id", "kind", "item"), ">", position);
            return sql.list(
                    "SELECT id, kind, item, name, tries, error, parked_at FROM detent_work WHERE workflow = ?"
                            + " AND parked_at IS NOT NULL AND "
                            + isLater.text() + " ORDER BY id, kind, item LIMIT ?",
                    row -> new Parked(
                            row.getString(1),
                            ParkedWork.Kind.valueOf(row.getString(2)),
                            row.getString(3),
                            row.getString(4),
                            row.getInt(5),
                            row.getString(6),
                            Instant.ofEpochMilli(row.getLong(7))),
                    SqlCondition.parameters(workflow, isLater, PageQuery.rowsToFetch(limit)));
        });
        return PageQuery.of(rows, limit, row -> row.kind() + " " + row.id().length() + " " + row.id() + row.item());
    }

    private record Parked(
            String id, ParkedWork.Kind kind, String item, String name, int tries, String error, Instant parkedAt)
            implements ParkedWork {}

    private record Listed(String workflow, String id, int version, long revision, Instant enteredAt, String snapshot)
            implements StoredInstance {
        static Listed of(String workflow, ResultSet row, long enteredAt) throws SQLException {
            return new Listed(
                    workflow,
                    row.getString(1),
                    row.getInt(2),
                    row.getLong(3),
                    Instant.ofEpochMilli(enteredAt),
                    row.getString(4));
        }

        @Override
        public List<String> states() {
            return JsonColumn.read(snapshot, fields -> fields.names("states"));
        }
    }
}
