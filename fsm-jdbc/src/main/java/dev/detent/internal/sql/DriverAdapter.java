package dev.detent.internal.sql;

import java.sql.Connection;
import java.sql.SQLException;

/** What the store needs of a connection that JDBC has no portable call for. Thread-safe. */
interface DriverAdapter {
    /** Returns whether the connection is in a transaction that has read or written. That transaction is not changed. */
    boolean hasUnfinishedWork(Connection connection) throws SQLException;

    /** As {@link #hasUnfinishedWork}, for writes to lasting tables alone. Auto-commit must be off. */
    boolean hasUncommittedWrites(Connection connection) throws SQLException;

    /** Makes the connection safe for the store's statements. It is called before each use. */
    void prepare(Connection connection) throws SQLException;

    /** Commits. If this method returns, the transaction is committed. */
    void commit(Connection connection) throws SQLException;
}
