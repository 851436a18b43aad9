package dev.detent.internal.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.sql.dialect.BatchStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Writes one workflow's instances, many at a time. */
public final class InstanceTables {
    private static final String UPDATE = """
            UPDATE detent_instance SET version = ?, revision = ?, stamp = ?, snapshot = ?, entered = ?, finished_at = ?
            WHERE workflow = ? AND id = ? AND revision = ? AND stamp = ?""";

    private static final String INSERT = """
            INSERT INTO detent_instance (version, revision, stamp, snapshot, entered, finished_at, workflow, id)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""";

    private final String workflow;

    public InstanceTables(String workflow) {
        this.workflow = workflow;
    }

    public InstanceReader reader() {
        return new InstanceReader(workflow);
    }

    /** Locks the instance against other writers until the transaction ends. */
    public void lock(SqlSession sql, String id) throws SQLException {
        sql.dialect.lockRow(sql, "SELECT 1 FROM detent_instance WHERE workflow = ? AND id = ?", workflow, id);
    }

    /**
     * Writes changes, each of which is to a different instance.
     *
     * @return false if the stored row of any instance is not as its step found it. The transaction must then be rolled
     *     back, unless the only change was the creation of an instance
     */
    public boolean write(SqlSession sql, List<InstanceChange> changes) throws SQLException {
        BatchStatement updates = BatchStatement.of(
                UPDATE,
                changes.stream().filter(change -> change.before() != null).map(this::values));
        BatchStatement inserts = BatchStatement.of(
                sql.dialect.insertIfAbsent(INSERT),
                changes.stream().filter(change -> change.before() == null).map(this::values));
        List<BatchStatement> rest = new ArrayList<>(List.of(history(changes), outcomes(changes)));
        rest.addAll(new StateIndex(workflow).updates(changes));
        rest.addAll(new WorkTable(workflow).updates(sql.dialect, changes));
        // An insert is checked before the rest is sent. A new instance has no row to lock, and a unique-key violation
        // would abort the caller's transaction.
        boolean isOneUpdate = changes.size() == 1 && inserts.rows().isEmpty();
        return isOneUpdate
                ? sql.dialect.runAfterUpdate(sql, updates, rest)
                : sql.runChecked(List.of(updates, inserts), rest);
    }

    private BatchStatement history(List<InstanceChange> changes) {
        return BatchStatement.of(
                "INSERT INTO detent_history (workflow, id, stamp, " + HistoryRow.COLUMNS
                        + ") VALUES (?, ?, ?, ?, ?, ?, ?)",
                changes.stream().filter(change -> change.entry() != null).map(change -> {
                    HistoryRow entry = requireNonNull(change.entry());
                    return List.of(
                            workflow,
                            change.id(),
                            change.after().stamp(),
                            entry.revision(),
                            entry.at().toEpochMilli(),
                            entry.kind().name(),
                            entry.detail());
                }));
    }

    private BatchStatement outcomes(List<InstanceChange> changes) {
        return BatchStatement.of(
                "INSERT INTO detent_outcome (workflow, id, event_key, outcome) VALUES (?, ?, ?, ?)",
                changes.stream().filter(change -> change.keyed() != null).map(change -> {
                    InstanceChange.Keyed keyed = requireNonNull(change.keyed());
                    return List.of(workflow, change.id(), keyed.key(), SqlText.escaped(keyed.outcome()));
                }));
    }

    private List<Object> values(InstanceChange change) {
        InstanceRow row = change.after();
        List<Object> values = new ArrayList<>(List.of(
                row.version(),
                row.revision(),
                row.stamp(),
                row.snapshot(),
                JsonColumn.write(row.entered()),
                requireNonNullElse(change.finishedAt(), SqlSession.NO_TIME),
                workflow,
                row.id()));
        if (change.before() != null) {
            Collections.addAll(
                    values, change.before().revision(), change.before().stamp());
        }
        return values;
    }

    /**
     * Returns whether exactly these changes are stored already, by a commit that succeeded and yet reported an error.
     * Changes that add no history entry are not recognised, and do no harm when they are written again.
     */
    public boolean wereWritten(SqlSession sql, List<InstanceChange> changes) throws SQLException {
        Optional<InstanceChange> witness =
                changes.stream().filter(change -> change.entry() != null).findFirst();
        return witness.isPresent()
                && sql.exists(
                        "SELECT 1 FROM detent_history WHERE workflow = ? AND id = ? AND revision = ? AND stamp = ?",
                        workflow,
                        witness.get().id(),
                        witness.get().after().revision(),
                        witness.get().after().stamp());
    }

    /**
     * Deletes up to {@code limit} instances that had finished by the given time and have no work items left. Returns
     * the number of instances deleted.
     */
    public int purge(SqlSession sql, long finishedBy, int limit) throws SQLException {
        List<InstanceRow> rows = sql.dialect.claimRows(
                sql,
                "SELECT " + InstanceRow.COLUMNS + " FROM detent_instance i WHERE workflow = ? AND finished_at <= ?"
                        + " AND NOT EXISTS (SELECT 1 FROM detent_work w WHERE w.workflow = i.workflow AND w.id = i.id)"
                        + " ORDER BY finished_at LIMIT ?",
                InstanceRow::read,
                workflow,
                finishedBy,
                limit);
        for (String table : List.of("detent_instance", "detent_history", "detent_outcome")) {
            sql.batch(
                    "DELETE FROM " + table + " WHERE workflow = ? AND id = ?",
                    rows.stream().map(row -> List.of(workflow, row.id())));
        }
        new StateIndex(workflow).remove(sql, rows);
        return rows.size();
    }
}
