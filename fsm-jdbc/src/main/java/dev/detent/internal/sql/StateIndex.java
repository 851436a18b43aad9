package dev.detent.internal.sql;

import dev.detent.internal.sql.dialect.BatchStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps {@code detent_state} consistent with the active states in the instances' own rows. */
record StateIndex(String workflow) {
    private static final String WHERE = " WHERE workflow = ? AND state = ? AND entered_at = ? AND id = ?";

    /**
     * Returns the statements that update the index for the changes. Where one state is left and another entered, as in
     * most steps, a single UPDATE replaces a DELETE and an INSERT.
     */
    List<BatchStatement> updates(List<InstanceChange> changes) {
        List<List<?>> moved = new ArrayList<>();
        List<List<?>> removed = new ArrayList<>();
        List<List<?>> added = new ArrayList<>();
        for (InstanceChange change : changes) {
            List<List<?>> left = onlyIn(change.before(), change.after());
            List<List<?>> entered = onlyIn(change.after(), change.before());
            int pairs = Math.min(left.size(), entered.size());
            for (int i = 0; i < pairs; i++) {
                moved.add(Stream.concat(entered.get(i).subList(1, 3).stream(), left.get(i).stream())
                        .toList());
            }
            removed.addAll(left.subList(pairs, left.size()));
            added.addAll(entered.subList(pairs, entered.size()));
        }
        return List.of(
                new BatchStatement("UPDATE detent_state SET state = ?, entered_at = ?" + WHERE, moved),
                new BatchStatement("DELETE FROM detent_state" + WHERE, removed),
                new BatchStatement(
                        "INSERT INTO detent_state (workflow, state, entered_at, id) VALUES (?, ?, ?, ?)", added));
    }

    void remove(SqlSession sql, List<InstanceRow> rows) throws SQLException {
        sql.batch("DELETE FROM detent_state" + WHERE, rows.stream().flatMap(row -> onlyIn(row, null).stream()));
    }

    private List<List<?>> onlyIn(@Nullable InstanceRow row, @Nullable InstanceRow other) {
        List<List<?>> keys = new ArrayList<>();
        if (row != null) {
            row.content().entered().forEach((state, since) -> {
                if (other == null || !since.equals(other.content().entered().get(state))) {
                    keys.add(List.of(workflow, state, since, row.id()));
                }
            });
        }
        return keys;
    }
}
