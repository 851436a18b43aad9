package dev.detent.internal.sql.dialect;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Look-ups of one workflow's instances, each by an id and an optional idempotency key. The ids are distinct. */
public interface InstanceLookups<T> extends SqlRunner.RowReader<T> {
    String workflow();

    List<String> ids();

    /** Returns the key for each id, or null where a look-up has none. */
    List<@Nullable String> keys();

    /**
     * Returns the query for one look-up, whose id and key are the given SQL expressions. The query's one other
     * parameter is the workflow.
     */
    String query(String id, String key);

    /** Runs a statement for each look-up, and returns the rows that were found. */
    List<T> findOneByOne(SqlRunner sql) throws SQLException;
}
