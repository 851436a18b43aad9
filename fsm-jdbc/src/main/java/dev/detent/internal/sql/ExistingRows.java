package dev.detent.internal.sql;

import dev.detent.internal.sql.dialect.BatchStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps a step's updates and deletions from locking gaps. A statement that finds no row, or that has only a part of the
 * key, would lock the place of other instances' rows until the caller commits, and two such callers would deadlock. The
 * rows are therefore read first, which locks nothing, and are then changed by their whole key.
 */
final class ExistingRows {
    private static final Pattern CHANGE = Pattern.compile("(?s)(?:DELETE FROM|UPDATE) (\\w+) .*?WHERE (.*)");

    private ExistingRows() {}

    /** Returns a statement that has the same effect, provided that the snapshot has the instance as it is now. */
    static BatchStatement only(SqlSession sql, BatchStatement batch) throws SQLException {
        Matcher change = CHANGE.matcher(batch.statement());
        if (batch.rows().isEmpty() || !change.matches()) {
            return batch;
        }
        // In the other tables, a step names the whole key. In this one it may leave out the last column.
        boolean isWork = change.group(1).equals("detent_work");
        String query = "SELECT " + (isWork ? "item" : "id") + " FROM " + change.group(1) + " WHERE " + change.group(2);
        int parameters = (int)
                change.group(2).chars().filter(character -> character == '?').count();
        List<List<?>> existing = new ArrayList<>();
        for (List<?> values : batch.rows()) {
            for (String key : sql.list(
                    query,
                    row -> row.getString(1),
                    values.subList(values.size() - parameters, values.size()).toArray())) {
                existing.add(
                        isWork ? Stream.concat(values.stream(), Stream.of(key)).toList() : values);
            }
        }
        return new BatchStatement(batch.statement() + (isWork ? " AND item = ?" : ""), existing);
    }
}
