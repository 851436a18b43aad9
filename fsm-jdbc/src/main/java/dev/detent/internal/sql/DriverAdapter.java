package dev.detent.internal.sql;

import java.sql.Connection;
import java.sql.SQLException;

/** The operations on a connection for which JDBC has no portable call. Thread-safe. */
interface DriverAdapter {
    /** Returns whether the connection is in a transaction that has read or written. That transaction is not changed. */
    boolean hasUnfinishedWork(Connection connection) throws SQLException;

    /**
     * Returns whether the connection is in a transaction that has written to a permanent table. That transaction is not
     * changed. Auto-commit must be off.
     */
    boolean hasUncommittedWrites(Connection connection) throws SQLException;

    /** Makes the connection safe for the store's statements. It is called before each use. */
    void prepare(Connection connection) throws SQLException;

    /** Commits. If this method returns, the transaction is committed. */
    void commit(Connection connection) throws SQLException;
}
