package dev.detent.internal.sql;

import dev.detent.internal.sql.Database.Work;
import dev.detent.jdbc.ConflictException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;

/** Runs work in a transaction that the caller began, and only the caller can begin again. Not thread-safe. */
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

    /** As {@link #run}; but a caller who commits in spite of a failure does not commit half of the work. */
    public <T> T runAllOrNothing(Work<T> work) {
        return run(unused -> dialect == Dialect.POSTGRESQL ? runOrDoom(work) : runOrUndo(work));
    }

    /**
     * In PostgreSQL a failed statement dooms the transaction, which spares each step a subtransaction; but not with the
     * driver's {@code autosave=always}.
     */
    private <T> T runOrDoom(Work<T> work) throws SQLException {
        try {
            return work.run(sql);
        } catch (SQLException | RuntimeException failure) {
            try {
                sql.execute("SELECT 1");
                abandon(failure);
            } catch (SQLException doomed) {
                failure.addSuppressed(doomed);
            }
            throw failure;
        }
    }

    /**
     * After some errors, such as a full disk, SQLite rolls the whole transaction back. Its driver does not notice, and
     * the caller's later statements would each commit by themselves.
     */
    private <T> T runOrUndo(Work<T> work) throws SQLException {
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

    /** Sees to it that nothing of this transaction can be committed. */
    private void abandon(Exception failure) {
        // So that the rollback works, and a pool gets its connection back in the mode that the driver believes in.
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
