package dev.detent.internal.sql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.detent.internal.sql.dialect.SqlCondition;
import dev.detent.jdbc.HistoryEntry;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.StoredInstance;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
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
    private static final Pattern ENTRY_CURSOR = Pattern.compile("(-?\\d{1,18})(?:\\.(\\d{1,9}))?");
    private static final Pattern WORK_ITEM_CURSOR = Pattern.compile("([A-Z]*) (\\d{1,3}) (.*)", Pattern.DOTALL);

    public List<String> workflows() {
        return database.read(sql -> distinct(sql, "workflow FROM detent_instance WHERE workflow", List.of()));
    }

    /** Returns the names of the states that are active in any instance of the workflow. */
    public List<String> states(String workflow) {
        return database.read(sql -> states(sql, workflow));
    }

    static List<String> states(SqlSession sql, String workflow) throws SQLException {
        return distinct(sql, "state FROM detent_state WHERE workflow = ? AND state", List.of(workflow));
    }

    /**
     * Returns the distinct values of an indexed column. Seeks from each value to the next, because DISTINCT would read
     * every row.
     */
    static List<String> distinct(SqlSession sql, String columnAndPlace, List<String> values) throws SQLException {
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

    /** Returns an instance's row. The schema must be up to date. */
    public Optional<InstanceRow> row(String workflow, String id) {
        var lookup = new InstanceReader.Lookup(SqlText.name("the id", id), null, false);
        return database.read(sql -> new InstanceReader(workflow).load(sql, List.of(lookup)))
                .get(0)
                .row();
    }

    /** Returns up to so many of the children that an instance has started. The schema must be up to date. */
    public List<StoredInstance> children(String workflow, String id, int limit) {
        return database.read(sql -> sql.list(
                "SELECT " + ListedInstance.columns(schema) + ", c.workflow FROM (SELECT workflow, id FROM detent_child"
                        + " WHERE parent_workflow = ? AND parent_id = ? ORDER BY group_name, phase LIMIT ?) c"
                        + " CROSS JOIN detent_instance i WHERE i.workflow = c.workflow AND i.id = c.id ORDER BY i.id",
                row -> ListedInstance.read(row.getString(ListedInstance.COLUMN_COUNT + 1), row),
                workflow,
                id,
                limit));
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
}
