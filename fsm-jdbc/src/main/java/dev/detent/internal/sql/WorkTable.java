package dev.detent.internal.sql;

import dev.detent.internal.sql.dialect.BatchStatement;
import dev.detent.internal.sql.dialect.Dialect;
import dev.detent.internal.sql.dialect.WorkFilter;
import dev.detent.jdbc.ParkedWork;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * One workflow's work items in {@code detent_work}. A claim moves an item's due time to the end of its lease, so an
 * item whose lease has expired is simply due again.
 */
public record WorkTable(String workflow) {
    /** A work item, and the number of times that it has been tried, including this time. */
    public record Claim(WorkItem workItem, int tries) {}

    private static final String KEY_COLUMNS = "workflow, id, kind, item";
    private static final String IS_ITEM = "workflow = ? AND id = ? AND kind = ? AND item = ?";
    private static final String WHERE_ITEM = " WHERE " + IS_ITEM;

    private static final String INSERT = """
            INSERT INTO detent_work (name, version, snapshot, due_at, workflow, id, kind, item)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""";

    private static final String DUE = """
            SELECT id, item, name, snapshot, due_at, tries FROM detent_work w
            WHERE workflow = ? AND kind = ? AND due_at <= ? AND version <= ?""";

    private static final String IS_FIRST_OF_ITS_INSTANCE = """
            w.item = (SELECT min(e.item) FROM detent_work e
                WHERE e.workflow = w.workflow AND e.id = w.id AND e.kind = w.kind)""";

    /**
     * Tests whether a filter has an item to claim. The ORDER BY and the LIMIT force one look-up in the index of due
     * times for each filter. A planner may turn EXISTS into a join that reads the whole table.
     */
    private static final String HAS_DUE_ITEM = "(SELECT w.due_at FROM detent_work w"
            + " WHERE w.workflow = wanted.workflow AND w.kind = wanted.kind AND w.due_at <= wanted.due_by"
            + " AND w.version <= wanted.version AND (w.kind <> 'MESSAGE' OR " + IS_FIRST_OF_ITS_INSTANCE + ")"
            + " ORDER BY w.due_at LIMIT 1) IS NOT NULL";

    List<BatchStatement> updates(Dialect dialect, List<InstanceChange> changes) {
        BatchStatement outdated = BatchStatement.of(
                "DELETE FROM detent_work WHERE workflow = ? AND id = ? AND kind = 'TIMER'",
                changes.stream().filter(InstanceChange::dropsDeadline).map(change -> List.of(workflow, change.id())));
        BatchStatement dropped = BatchStatement.of(
                "DELETE FROM detent_work" + WHERE_ITEM,
                changes.stream()
                        .flatMap(change -> change.droppedAttempts().stream()
                                .map(item -> List.of(workflow, change.id(), ParkedWork.Kind.TASK.name(), item))));
        BatchStatement added = BatchStatement.of(
                dialect.upsert(INSERT, KEY_COLUMNS, "version"),
                changes.stream()
                        .flatMap(change -> change.added().stream()
                                .map(workItem -> withItemKey(
                                        workItem,
                                        workItem.name(),
                                        change.after().version(),
                                        workItem.snapshot(),
                                        workItem.due()))));
        // A first attempt stays stored when its state is left, and workers of an older version must skip that row too.
        BatchStatement upgraded = BatchStatement.of(
                "UPDATE detent_work SET version = ? WHERE workflow = ? AND id = ? AND kind = 'TASK'",
                changes.stream()
                        .filter(change -> change.before() != null
                                && change.before().version() != change.after().version())
                        .map(change -> List.of(change.after().version(), workflow, change.id())));
        return List.of(outdated, dropped, upgraded, added);
    }

    /**
     * Returns the filters for which there is an item to claim. The filters may be of any workflows. One statement tests
     * them all, and takes no lock.
     */
    public static List<WorkFilter> withDueItems(SqlSession sql, List<WorkFilter> filters) throws SQLException {
        return sql.dialect.testWorkFilters(sql, filters, HAS_DUE_ITEM).stream()
                .map(filters::get)
                .toList();
    }

    /**
     * Claims the items that are due at the start of the lease, earliest due time first. Items that a newer version of
     * the workflow wrote are left to that version.
     */
    public List<Claim> claim(SqlSession sql, ParkedWork.Kind kind, int version, Lease lease, int limit)
            throws SQLException {
        List<Claim> claims = sql.dialect.claimRows(
                sql,
                DUE + (kind == ParkedWork.Kind.MESSAGE ? " AND " + IS_FIRST_OF_ITS_INSTANCE : "")
                        + " ORDER BY due_at LIMIT ?",
                row -> readClaim(kind, row),
                workflow,
                kind.name(),
                lease.from(),
                version,
                limit);
        sql.batch(
                "UPDATE detent_work SET tries = tries + 1, owner = ?, due_at = ?" + WHERE_ITEM,
                claims.stream().map(claim -> withItemKey(claim.workItem(), lease.owner(), lease.until())));
        return claims;
    }

    private static Claim readClaim(ParkedWork.Kind kind, ResultSet row) throws SQLException {
        WorkItem workItem = new WorkItem(
                row.getString(1), kind, row.getString(2), row.getString(3), row.getString(4), row.getLong(5));
        return new Claim(workItem, row.getInt(6) + 1);
    }

    /** Extends the lease of the items. Skips an item that a step has locked, as that step is about to delete it. */
    public void renew(SqlSession sql, List<WorkItem> workItems, Lease lease) throws SQLException {
        sql.batch(
                sql.dialect.updateUnlessLocked("detent_work", KEY_COLUMNS, "due_at = ?", IS_ITEM + " AND owner = ?"),
                workItems.stream().map(workItem -> withItemKeyAndOwner(lease.owner(), workItem, lease.until())));
    }

    public void remove(SqlSession sql, List<WorkItem> workItems) throws SQLException {
        sql.batch("DELETE FROM detent_work" + WHERE_ITEM, workItems.stream().map(workItem -> withItemKey(workItem)));
    }

    public void postpone(SqlSession sql, long owner, WorkItem workItem, String error, long until) throws SQLException {
        sql.update(
                "UPDATE detent_work SET owner = NULL, error = ?, due_at = ?" + WHERE_ITEM + " AND owner = ?",
                withItemKeyAndOwner(owner, workItem, SqlText.remark(error), until)
                        .toArray());
    }

    /**
     * Parks the item, and returns whether the owner still had its claim. The messages behind a parked message stop
     * being due as well, so that no poll has to skip them.
     */
    public boolean park(SqlSession sql, long owner, WorkItem workItem, String error, long now) throws SQLException {
        boolean parked = 0
                < sql.update(
                        "UPDATE detent_work SET owner = NULL, due_at = NULL, error = ?, parked_at = ?" + WHERE_ITEM
                                + " AND owner = ?",
                        withItemKeyAndOwner(owner, workItem, SqlText.remark(error), now)
                                .toArray());
        if (parked && workItem.kind() == ParkedWork.Kind.MESSAGE) {
            sql.update(
                    "UPDATE detent_work SET due_at = NULL WHERE workflow = ? AND id = ? AND kind = 'MESSAGE'",
                    workflow,
                    workItem.id());
        }
        return parked;
    }

    /** Makes the instance's parked items due again, and returns their number. */
    public int unpark(SqlSession sql, String id, long now) throws SQLException {
        String wake =
                "UPDATE detent_work SET due_at = ?, tries = 0, parked_at = NULL WHERE workflow = ? AND id = ? AND ";
        int parked = sql.update(wake + "parked_at IS NOT NULL", now, workflow, id);
        sql.update(wake + "due_at IS NULL", now, workflow, id);
        return parked;
    }

    /** Returns the given values, followed by the item's values for the parameters of {@link #WHERE_ITEM}. */
    private List<Object> withItemKey(WorkItem workItem, Object... values) {
        List<Object> all = new ArrayList<>(Arrays.asList(values));
        Collections.addAll(all, workflow, workItem.id(), workItem.kind().name(), workItem.item());
        return all;
    }

    private List<Object> withItemKeyAndOwner(long owner, WorkItem workItem, Object... values) {
        List<Object> all = withItemKey(workItem, values);
        all.add(owner);
        return all;
    }
}
