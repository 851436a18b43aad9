package dev.detent.internal.sql;

import dev.detent.internal.sql.connection.BorrowedConnection;
import dev.detent.internal.sql.connection.ConnectionSource;
import dev.detent.internal.sql.connection.NoConnectionException;
import dev.detent.internal.sql.connection.Pools;
import dev.detent.internal.sql.connection.SpringTransactions;
import dev.detent.internal.sql.connection.StatementSource;
import dev.detent.internal.sql.connection.Timeouts;
import dev.detent.internal.sql.dialect.Dialect;
import dev.detent.internal.sql.dialect.Dialects;
import dev.detent.internal.sql.dialect.FailureKind;
import dev.detent.internal.sql.dialect.RedactedException;
import dev.detent.jdbc.CommitUnknownException;
import dev.detent.jdbc.ManagedTransactions;
import dev.detent.jdbc.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Runs units of work on borrowed connections, and retries a unit after a transient failure. Thread-safe.
 *
 * <p>A data source may hand out a connection that is in a foreign transaction, which is one that the store did not
 * begin. This class never commits or rolls back such a transaction: a read runs in it, and a write is refused.
 */
public final class Database {
    /**
     * A unit of work, which may run more than once, even after it was committed. An exception from the work rolls its
     * transaction back.
     */
    public interface Work<T> {
        T run(SqlSession sql) throws SQLException;
    }

    private interface ConnectionUse<T> {
        T run(Connection connection, TransactionRetry retry) throws SQLException;
    }

    private static final Duration LENGTHY_STATEMENT_TIMEOUT = Duration.ofDays(1);

    /** A healthy transaction can be idle for nearly this long on a busy machine. */
    private static final int MIN_IDLE_MILLIS = 1_000;

    private final ConnectionSource source;
    private final boolean lendsExclusively;
    private final int maxIdleMillis;
    private final Dialect dialect;
    private final @Nullable SpringTransactions spring;

    public Database(ConnectionSource source) {
        this(source, false, Integer.MAX_VALUE);
    }

    /**
     * Returns the database behind an application's data source.
     *
     * @param lease the longest time for which a transaction of a paused node may keep its locks
     */
    public static Database of(DataSource source, Duration lease) {
        int maxIdleMillis = (int) Math.min(Integer.MAX_VALUE, Math.max(MIN_IDLE_MILLIS, lease.toMillis()));
        return new Database(source::getConnection, Pools.lendsExclusively(source), maxIdleMillis);
    }

    private Database(ConnectionSource source, boolean lendsExclusively, int maxIdleMillis) {
        this.maxIdleMillis = maxIdleMillis;
        this.source = source;
        this.lendsExclusively = lendsExclusively;
        try {
            Connection connection = TransactionRetry.firstConnection(source);
            dialect = dialectOf(connection);
            try (BorrowedConnection borrowed = new BorrowedConnection(connection, dialect)) {
                spring = SpringTransactions.find(connection).orElse(null);
                dialect.keepPoolSetUp(
                        borrowed, TransactionRetry.FIRST_STATEMENT_TIMEOUT, () -> isInForeignTransaction(connection));
            }
        } catch (SQLException failure) {
            throw new StoreException("cannot open the database: " + failure.getMessage(), failure);
        }
    }

    /**
     * Checks a URL, and returns what opens its database, for the command line.
     *
     * @throws IllegalArgumentException if the URL cannot be used; the message quotes no password
     */
    public static Supplier<Database> at(String url, boolean isReadOnly) {
        ConnectionSource source = Dialects.sourceAt(url, isReadOnly);
        return () -> {
            try {
                return new Database(source, false, Integer.MAX_VALUE);
            } catch (StoreException failure) {
                throw new StoreException(
                        String.valueOf(failure.getMessage()).replace(url, "the URL"), failure.getCause());
            }
        };
    }

    /** Returns the connection's dialect. A failure closes the connection. */
    private static Dialect dialectOf(Connection connection) throws SQLException {
        try {
            return Dialects.of(connection);
        } catch (SQLException | RuntimeException | Error failure) {
            try (connection) {
                throw failure;
            }
        }
    }

    /** Returns how many batches of async calls may be under way at once, counting those that have stalled. */
    public int maxBatchesAtOnce() {
        return dialect.maxBatchesAtOnce();
    }

    /** Returns whether a commit that is visible may still be missing from a standby for which commits wait. */
    public boolean hasSynchronousStandby() {
        return read(dialect::hasSynchronousStandby);
    }

    /** Runs work whose statements need no common transaction, and returns its result. */
    public <T> T read(Work<T> work) {
        return retrying((connection, retry) -> read(connection, retry, work, true));
    }

    /** Runs a read that leads to a write, as {@link #read} does, but is refused wherever that write would be. */
    public <T> T readBeforeWrite(Work<T> work) {
        return retrying((connection, retry) -> read(connection, retry, work, false));
    }

    /**
     * Runs the work in a transaction, and returns its result. A commit that reports an error may have succeeded, so
     * work that is retried must be able to detect its own earlier commit.
     */
    public <T> T write(Work<T> work) {
        return retrying((connection, retry) -> transact(connection, retry, work));
    }

    /** Runs the work in a transaction whose statements may take very long, as those of a migration do. */
    <T> T writeAtLength(Work<T> work) {
        return write(LENGTHY_STATEMENT_TIMEOUT, work);
    }

    /** Runs the work as {@link #write(Work)} does, with the given time-out for the statements of its first attempt. */
    <T> T write(Duration statementTimeout, Work<T> work) {
        return retrying(
                new TransactionRetry(dialect, statementTimeout),
                (connection, retry) -> transact(connection, retry, work));
    }

    private <T> T retrying(ConnectionUse<T> attempt) {
        return retrying(new TransactionRetry(dialect, TransactionRetry.FIRST_STATEMENT_TIMEOUT), attempt);
    }

    private <T> T retrying(TransactionRetry retry, ConnectionUse<T> attempt) {
        while (true) {
            try {
                return attempt.run(open(), retry);
            } catch (SQLException failure) {
                retry.retryAfter(failure);
            } catch (RuntimeException failure) {
                throw retry.reported(failure);
            }
        }
    }

    private Connection open() throws NoConnectionException {
        try {
            return forceFetch(source.open());
        } catch (SQLException failure) {
            throw new NoConnectionException(failure);
        }
    }

    /**
     * Returns the connection after forcing a lazy proxy to fetch it. Spring's proxies ask the pool for a connection
     * only at the first call that needs the driver.
     */
    private Connection forceFetch(Connection connection) throws SQLException {
        try {
            connection.getNetworkTimeout();
            return connection;
        } catch (SQLFeatureNotSupportedException | UnsupportedOperationException unsupported) {
            return connection;
        } catch (SQLException | RuntimeException failure) {
            BorrowedConnection.end(connection, dialect);
            throw failure;
        }
    }

    private <T> T read(Connection connection, TransactionRetry retry, Work<T> work, boolean mayJoin)
            throws SQLException {
        try (BorrowedConnection borrowed = new BorrowedConnection(connection, dialect)) {
            Timeouts timeouts = dialect.limitWaits(borrowed, retry.statementTimeout());
            if (mayJoin && isInForeignTransaction(connection)) {
                // A failure, and so a time-out of the store's, would abort the application's transaction.
                retry.doNotRetry();
                dialect.prepare(connection);
                borrowed.restoreTimeout();
                return work.run(new SqlSession(connection, dialect, StatementSource.FRESH, Timeouts.NONE));
            }
            if (!mayJoin) {
                refuseForeignTransaction(connection);
            }
            dialect.prepare(connection);
            dialect.beginReads(borrowed);
            return work.run(new SqlSession(connection, dialect, dialect.statementSource(), timeouts));
        }
    }

    /** Runs one attempt at a transaction. */
    private <T> T transact(Connection connection, TransactionRetry retry, Work<T> work) throws SQLException {
        try (BorrowedConnection borrowed = new BorrowedConnection(connection, dialect)) {
            Timeouts timeouts = dialect.limitWaits(borrowed, retry.statementTimeout());
            refuseForeignTransaction(connection);
            dialect.prepare(connection);
            dialect.begin(borrowed);
            SqlSession sql = new SqlSession(connection, dialect, dialect.statementSource(), timeouts);
            dialect.endIfAbandoned(borrowed, sql, timeouts.withNetworkAtMost(maxIdleMillis));
            try {
                T result = work.run(sql);
                commit(connection, retry);
                return result;
            } catch (SQLException | RuntimeException | Error failure) {
                retry.setLockWait(sql.lockWaitByRetrying());
                undo(connection, sql, failure);
                throw failure;
            }
        }
    }

    /**
     * Returns whether the connection is in a transaction that the store did not begin. With auto-commit off, a pool's
     * set-up or test query begins a transaction, which may have read a table. So on a connection from an exclusive pool
     * only writes count: those were left by an earlier borrower, and not by the pool.
     */
    private boolean isInForeignTransaction(Connection connection) throws SQLException {
        if (lendsExclusively && !connection.getAutoCommit()) {
            return dialect.hasUncommittedWrites(connection);
        }
        return (spring != null && spring.ownsConnection(connection)) || dialect.hasUnfinishedWork(connection);
    }

    private void refuseForeignTransaction(Connection connection) throws SQLException {
        if (isInForeignTransaction(connection)) {
            throw new StoreException(
                    "the data source gave a connection that is in a transaction that the store did not begin, so"
                            + " nothing was written; to take part in that transaction, use store.within(connection),"
                            + " and to commit apart from it, give the store the pool itself; if the pool's own set-up"
                            + " or test query began it, turn auto-commit on in the pool",
                    null);
        }
    }

    private void commit(Connection connection, TransactionRetry retry) throws SQLException {
        try {
            dialect.commit(connection);
        } catch (SQLException | RuntimeException failure) {
            if (!(failure instanceof SQLException answer && dialect.isRejectedCommit(answer))) {
                retry.commitIsInDoubt();
            }
            throw failure;
        }
    }

    /**
     * Rolls the transaction back. A connection that cannot roll back is closed at once, because putting it back in
     * auto-commit mode would commit.
     */
    private void undo(Connection connection, SqlSession sql, Throwable failure) {
        try {
            connection.rollback();
        } catch (SQLException broken) {
            failure.addSuppressed(dialect.redact(broken));
            if (!dialect.repairTransaction(sql)) {
                BorrowedConnection.end(connection, dialect);
            }
        }
    }

    /** Takes part in the connection's transaction, which must have begun. To abandon it is to close the connection. */
    public CallersTransaction join(Connection connection) {
        return new CallersTransaction(
                connection, dialect, Optional::empty, () -> BorrowedConnection.end(connection, dialect));
    }

    /**
     * Takes part in a framework's transaction, and guards its commit. Its connection stays open, so that the framework
     * can roll back.
     */
    public CallersTransaction join(ManagedTransactions.Transaction managed) {
        managed.beforeCommit(new CommitGuard(managed, dialect));
        return new CallersTransaction(managed.connection(), dialect, managed::timeLeft, managed::setRollbackOnly);
    }

    /** Takes part in a framework's transaction that the store has begun, and that it rolls back after any failure. */
    public CallersTransaction join(ManagedTransactions.NewTransaction own) {
        return new CallersTransaction(own.connection(), dialect, Optional::empty, () -> {});
    }

    /** Gives the rest of a transaction the time-outs of the store's own, until {@link CallersTransaction#release}. */
    public void limitWaits(CallersTransaction transaction) {
        transaction.limitWaits(TransactionRetry.FIRST_STATEMENT_TIMEOUT, maxIdleMillis);
    }

    /** Returns whether the failure lies with the connection, and not with what was to be written. */
    public static boolean isConnectionFailure(Throwable failure) {
        return gotNoConnection(failure) || isCausedBy(FailureKind.CONNECTION_LOST, failure);
    }

    /** Returns whether the failure is that the data source gave no connection, and that nothing was committed. */
    public static boolean gotNoConnection(Throwable failure) {
        return failure.getCause() instanceof NoConnectionException && !(failure instanceof CommitUnknownException);
    }

    /** Returns whether the failure is a time-out on a lock, as {@link SqlSession#giveUpOnLocks} requests. */
    public static boolean isLockTimeout(Throwable failure) {
        return isCausedBy(FailureKind.LOCK_TIMEOUT, failure);
    }

    /** Returns whether the failure is that a statement was canceled, as a slow one is. */
    public static boolean isCanceled(Throwable failure) {
        return isCausedBy(FailureKind.CANCELLED, failure);
    }

    private static boolean isCausedBy(FailureKind kind, Throwable failure) {
        return failure.getCause() instanceof RedactedException cause && cause.kind() == kind;
    }

    static StoreException failed(SQLException redacted) {
        return new StoreException("the database failed: " + redacted.getMessage(), redacted);
    }
}
