package dev.detent.internal.sql;

import dev.detent.internal.sql.Database.Work;
import dev.detent.jdbc.ConflictException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;

/** Runs work in a transaction that the caller began, and that only the caller can retry. Not thread-safe. */
public final class CallersTransaction {
    private final Connection connection;
    private final Dialect dialect;
    private final DriverAdapter driver;
    private final SqlSession sql;

    CallersTransaction(Connection connection, Dialect dialect, DriverAdapter driver) {
        this.connection = connection;
        this.dialect = dialect;
        this.driver = driver;
        sql = new SqlSession(connection, dialect, StatementSource.FRESH, Timeouts.NONE);
        if (run(unused -> connection.getAutoCommit())) {
            throw new IllegalArgumentException(
                    "the connection is in auto-commit mode, so it has no transaction to join");
        }
    }

    public <T> T run(Work<T> work) {
        try {
            driver.prepare(connection);
            return work.run(sql);
        } catch (SQLException failure) {
            throw dialect.isContention(failure)
                    ? new ConflictException(
                            "the transaction lost to another; roll it back and try again",
                            RedactedException.of(failure))
                    : Database.failed(failure);
        }
    }

    /**
     * Runs the work as {@link #run} does, and ensures that a caller who commits in spite of a failure does not commit
     * half of the work.
     */
    public <T> T runAllOrNothing(Work<T> work) {
        return run(unused -> dialect == Dialect.POSTGRESQL ? runOrAbortTransaction(work) : runWithSavepoint(work));
    }

    /**
     * Runs the work on PostgreSQL, and ensures that the transaction cannot commit after a failure. A failed statement
     * normally aborts the transaction, so a step needs no subtransaction. If the transaction is still usable, as it is
     * with the driver's {@code autosave=always}, this method abandons it.
     */
    private <T> T runOrAbortTransaction(Work<T> work) throws SQLException {
        try {
            return work.run(sql);
        } catch (SQLException | RuntimeException failure) {
            try {
                sql.execute("SELECT 1");
                abandon(failure);
            } catch (SQLException aborted) {
                failure.addSuppressed(aborted);
            }
            throw failure;
        }
    }

    /**
     * Runs the work on SQLite, and rolls back to a savepoint after a failure. After some errors, such as a full disk,
     * SQLite rolls the whole transaction back. The driver does not notice, and the caller's later statements would each
     * commit separately, so the transaction is then abandoned.
     */
    private <T> T runWithSavepoint(Work<T> work) throws SQLException {
        Savepoint before = connection.setSavepoint();
        try {
            T result = work.run(sql);
            connection.releaseSavepoint(before);
            return result;
        } catch (SQLException | RuntimeException failure) {
            try {
                connection.rollback(before);
            } catch (SQLException gone) {
                failure.addSuppressed(RedactedException.of(gone));
                abandon(failure);
            }
            throw failure;
        }
    }

    /** Rolls back and closes the connection, so that no part of this transaction can be committed. */
    private void abandon(Exception failure) {
        // If SQLite has lost the transaction, an empty one lets the rollback work, and lets a pool get its connection
        // back in the mode that the driver assumes.
        sql.beginLostTransaction();
        try {
            connection.rollback();
        } catch (SQLException broken) {
            failure.addSuppressed(RedactedException.of(broken));
        }
        BorrowedConnection.end(connection);
    }

    /** Commits, and throws if the transaction was rolled back instead. */
    public void commit() throws SQLException {
        try {
            driver.commit(connection);
        } catch (SQLException failure) {
            throw RedactedException.of(failure);
        }
    }
}
