package dev.detent.internal.sql;

import dev.detent.internal.sql.dialect.SqlCondition;
import dev.detent.jdbc.ParkedWork;
import dev.detent.jdbc.WorkflowOverview;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reads behind one workflow's overview. Each walks one index, and stops at {@link WorkflowOverview#MAX_COUNT}. */
public record OverviewQueries(String workflow) {
    private static final int MAX = WorkflowOverview.MAX_COUNT;
    private static final int MAX_VERSIONS = 50;

    private static final String ITEMS =
            "SELECT id, kind, name, error, due_at, parked_at FROM detent_work WHERE workflow = ? AND ";

    /**
     * A work item that may be in trouble.
     *
     * @param time when the item was parked or, if it is not parked, when it is due
     */
    public record SuspectItem(
            String id,
            ParkedWork.Kind kind,
            String name,
            @Nullable String error,
            long time,
            boolean isParked) {}

    public List<SuspectItem> parked(SqlSession sql) throws SQLException {
        return sql.list(
                ITEMS + "parked_at IS NOT NULL ORDER BY id, kind, item LIMIT ?", OverviewQueries::item, workflow, MAX);
    }

    public List<SuspectItem> dueBy(SqlSession sql, ParkedWork.Kind kind, long time) throws SQLException {
        return sql.list(
                ITEMS + "kind = ? AND due_at <= ? ORDER BY due_at LIMIT ?",
                OverviewQueries::item,
                workflow,
                kind.name(),
                time,
                MAX);
    }

    private static SuspectItem item(ResultSet row) throws SQLException {
        boolean isParked = row.getObject(6) != null;
        return new SuspectItem(
                row.getString(1),
                ParkedWork.Kind.valueOf(row.getString(2)),
                row.getString(3),
                row.getString(4),
                row.getLong(isParked ? 6 : 5),
                isParked);
    }

    public List<String> strandedIds(SqlSession sql, int version) throws SQLException {
        return sql.list(
                "SELECT id FROM detent_instance WHERE workflow = ? AND scheduled_for = ? AND is_stranded = 1 LIMIT ?",
                row -> row.getString(1),
                workflow,
                version,
                MAX);
    }

    /** Returns when each of the latest versions was deployed, the highest version first. */
    public List<Map.Entry<Integer, Instant>> deployments(SqlSession sql) throws SQLException {
        return sql.list(
                "SELECT version, deployed_at FROM detent_version WHERE workflow = ? ORDER BY version DESC LIMIT ?",
                row -> Map.entry(row.getInt(1), Instant.ofEpochMilli(row.getLong(2))),
                workflow,
                MAX_VERSIONS);
    }

    /** Returns the number of unfinished instances whose work items were worked out for a version in the range. */
    public int countUnfinished(SqlSession sql, int lowestVersion, int highestVersion) throws SQLException {
        SqlCondition isUnfinished = new SqlCondition(
                "finished_at IS NULL AND scheduled_for BETWEEN ? AND ?", List.of(lowestVersion, highestVersion));
        return (int) new IndexScan("detent_instance", isUnfinished, List.of("scheduled_for", "id"))
                .countEntries(sql, workflow, MAX);
    }

    public int countPaused(SqlSession sql) throws SQLException {
        return (int) IndexScan.ofPaused().countEntries(sql, workflow, MAX);
    }

    /** Returns the occupancy of each state, by the name under which the state is stored. */
    public Map<String, StateOccupancy> occupancy(SqlSession sql) throws SQLException {
        Map<String, StateOccupancy> states = new LinkedHashMap<>();
        for (String state : InstanceQueries.states(sql, workflow)) {
            sql.first(
                            "SELECT count(*), min(entered_at) FROM (SELECT entered_at FROM detent_state"
                                    + " WHERE workflow = ? AND state = ? ORDER BY entered_at, id LIMIT ?) AS counted",
                            row -> new StateOccupancy(row.getInt(1), Instant.ofEpochMilli(row.getLong(2))),
                            workflow,
                            state,
                            MAX)
                    .filter(found -> found.instances() > 0 && !state.equals(InstanceRow.CANCELED))
                    .ifPresent(found -> states.put(state, found));
        }
        return states;
    }

    /** The implementation of {@link WorkflowOverview.Occupancy}. */
    public record StateOccupancy(int instances, Instant oldestEntry) implements WorkflowOverview.Occupancy {
        public StateOccupancy plus(StateOccupancy other) {
            return new StateOccupancy(
                    Math.min(MAX, instances + other.instances),
                    Collections.min(List.of(oldestEntry, other.oldestEntry)));
        }
    }
}
