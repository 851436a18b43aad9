package dev.detent.internal.sql;

import dev.detent.jdbc.CommitUnknownException;
import dev.detent.jdbc.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Runs units of work on borrowed connections, and retries a unit after a transient failure. Thread-safe.
 *
 * <p>A data source may hand out a connection that is in a foreign transaction, which is one that the store did not
 * begin. This class never commits or rolls back such a transaction: a read runs in it, and a write is refused.
 */
public final class Database {
    /** A source of connections. */
    public interface Source {
        Connection open() throws SQLException;
    }

    /**
     * A unit of work, which may run more than once, even after it was committed. An exception from the work rolls its
     * transaction back.
     */
    public interface Work<T> {
        T run(SqlSession sql) throws SQLException;
    }

    private interface Attempt<T> {
        T run(Connection connection, TransactionRetry retry) throws SQLException;
    }

    private final Source source;
    private final boolean lendsExclusively;
    private final Dialect dialect;
    private final StatementSource statements;
    private final DriverAdapter driver;
    private final @Nullable SpringTransactions spring;

    /** Queues this store's writers on SQLite. They would otherwise poll for the database's lock, and could starve. */
    private final Lock sqliteWriter = new ReentrantLock(true);

    public Database(Source source) {
        this(source, false);
    }

    /** Returns the database behind an application's data source. */
    public static Database of(DataSource source) {
        return new Database(source::getConnection, Pools.lendsExclusively(source));
    }

    private Database(Source source, boolean lendsExclusively) {
        this.source = source;
        this.lendsExclusively = lendsExclusively;
        try (BorrowedConnection borrowed = new BorrowedConnection(source.open())) {
            Connection connection = borrowed.connection;
            dialect = Dialect.of(connection);
            statements = dialect == Dialect.SQLITE ? new StatementCache() : StatementSource.FRESH;
            driver = dialect == Dialect.SQLITE
                    ? new SqliteAdapter(connection, statements)
                    : new PostgresAdapter(connection);
            spring = SpringTransactions.find(connection).orElse(null);
            if (isRemote() && !connection.getAutoCommit()) {
                commitPoolSetUp(borrowed);
            }
        } catch (SQLException failure) {
            throw new StoreException("cannot open the database: " + failure.getMessage(), failure);
        }
    }

    /**
     * Commits the transaction in which a pool has set the connection up. The pool rolls back when it gets the
     * connection back, which would undo the schema or the role that the pool has set.
     */
    private void commitPoolSetUp(BorrowedConnection borrowed) throws SQLException {
        limitWaits(borrowed, new TransactionRetry(dialect));
        if (!isInForeignTransaction(borrowed.connection)) {
            driver.prepare(borrowed.connection);
            borrowed.setAutoCommit(true);
        }
    }

    /** Returns whether connections cross a network, so that one can go silent while others work. */
    public boolean isRemote() {
        return dialect == Dialect.POSTGRESQL;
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

    private <T> T retrying(Attempt<T> attempt) {
        TransactionRetry retry = new TransactionRetry(dialect);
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
    private static Connection forceFetch(Connection connection) throws SQLException {
        try {
            connection.getNetworkTimeout();
            return connection;
        } catch (SQLFeatureNotSupportedException | UnsupportedOperationException unsupported) {
            return connection;
        } catch (SQLException | RuntimeException failure) {
            BorrowedConnection.end(connection);
            throw failure;
        }
    }

    private <T> T read(Connection connection, TransactionRetry retry, Work<T> work, boolean mayJoin)
            throws SQLException {
        try (BorrowedConnection borrowed = new BorrowedConnection(connection)) {
            Timeouts timeouts = limitWaits(borrowed, retry);
            if (mayJoin && isInForeignTransaction(connection)) {
                // A failure, and so a time-out of the store's, would abort the application's transaction.
                retry.doNotRetry();
                driver.prepare(connection);
                borrowed.restoreTimeout();
                return work.run(new SqlSession(connection, dialect, StatementSource.FRESH, Timeouts.NONE));
            }
            if (!mayJoin) {
                refuseForeignTransaction(connection);
            }
            driver.prepare(connection);
            borrowed.setAutoCommit(true);
            return work.run(new SqlSession(connection, dialect, statements, timeouts));
        }
    }

    /**
     * Runs one attempt at a transaction. On SQLite the writers' lock is released only after the connection has been
     * given back, because the driver may take the database's lock with each change of the auto-commit mode.
     */
    private <T> T transact(Connection connection, TransactionRetry retry, Work<T> work) throws SQLException {
        boolean isWriter = false;
        try (BorrowedConnection borrowed = new BorrowedConnection(connection)) {
            Timeouts timeouts = limitWaits(borrowed, retry);
            refuseForeignTransaction(connection);
            driver.prepare(connection);
            if (dialect == Dialect.SQLITE) {
                sqliteWriter.lock();
                isWriter = true;
            } else {
                // This commits any transaction in which the pool set the connection up, so that no rollback undoes the
                // set-up.
                borrowed.setAutoCommit(true);
            }
            borrowed.setAutoCommit(false);
            SqlSession sql = new SqlSession(connection, dialect, statements, timeouts);
            sql.endIfAbandoned();
            try {
                T result = work.run(sql);
                commit(connection, retry);
                return result;
            } catch (SQLException | RuntimeException | Error failure) {
                undo(connection, sql, failure);
                throw failure;
            }
        } finally {
            if (isWriter) {
                sqliteWriter.unlock();
            }
        }
    }

    private Timeouts limitWaits(BorrowedConnection borrowed, TransactionRetry retry) throws SQLException {
        return isRemote() ? borrowed.limitWaits(retry.statementTimeout()) : Timeouts.NONE;
    }

    /**
     * Returns whether the connection is in a transaction that the store did not begin. With auto-commit off, a pool's
     * set-up or test query begins a transaction, which may have read a table. So on a connection from an exclusive pool
     * only writes count: those were left by an earlier borrower, and not by the pool.
     */
    private boolean isInForeignTransaction(Connection connection) throws SQLException {
        if (lendsExclusively && !connection.getAutoCommit()) {
            return driver.hasUncommittedWrites(connection);
        }
        return (spring != null && spring.ownsConnection(connection)) || driver.hasUnfinishedWork(connection);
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
            driver.commit(connection);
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
    private static void undo(Connection connection, SqlSession sql, Throwable failure) {
        try {
            connection.rollback();
        } catch (SQLException broken) {
            failure.addSuppressed(RedactedException.of(broken));
            if (!sql.beginLostTransaction()) {
                BorrowedConnection.end(connection);
            }
        }
    }

    /** Takes part in the connection's transaction, which must have begun. */
    public CallersTransaction join(Connection connection) {
        return new CallersTransaction(connection, dialect, driver);
    }

    /** Returns whether the failure lies with the connection, and not with what was to be written. */
    public static boolean isConnectionFailure(Throwable failure) {
        return gotNoConnection(failure)
                || (failure.getCause() instanceof SQLException cause && Dialect.isConnectionLost(cause));
    }

    /** Returns whether the failure is that the data source gave no connection, and that nothing was committed. */
    public static boolean gotNoConnection(Throwable failure) {
        return failure.getCause() instanceof NoConnectionException && !(failure instanceof CommitUnknownException);
    }

    /** Returns whether the failure is a time-out on a lock, as {@link SqlSession#giveUpOnLocks()} requests. */
    public static boolean isLockTimeout(Throwable failure) {
        return failure.getCause() instanceof SQLException cause && "55P03".equals(cause.getSQLState());
    }

    static StoreException failed(SQLException failure) {
        SQLException cause = RedactedException.of(failure);
        return new StoreException("the database failed: " + cause.getMessage(), cause);
    }
}
