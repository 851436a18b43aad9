package dev.detent.internal.sql;

import static java.util.Objects.requireNonNullElse;

import dev.detent.jdbc.CommitUnknownException;
import dev.detent.jdbc.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Lends connections to pieces of work, and runs a piece again after a failure that may pass. Thread-safe. */
public final class Database {
    /** Where connections come from. */
    public interface Source {
        Connection open() throws SQLException;
    }

    /** It may run more than once, also after it was committed. What it throws rolls it back. */
    public interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    private static final int TRIES = 5;
    private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(20);

    private final Source source;
    private final Dialect dialect;
    private final Statements statements;

    /** SQLite's writers poll for its lock, and can starve. Those of one store queue here instead. */
    private final Lock sqliteWriter = new ReentrantLock(true);

    public Database(Source source) {
        this.source = source;
        try (Connection connection = source.open()) {
            dialect = Dialect.of(connection);
            statements = dialect == Dialect.SQLITE ? new KeptStatements() : Statements.FRESH;
        } catch (SQLException failure) {
            throw new StoreException("cannot open the database: " + failure.getMessage(), failure);
        }
    }

    /** Runs statements that each stand alone. */
    public <T> T read(Work<T> work) {
        for (int tried = 1; ; tried++) {
            try (Loan loan = new Loan(source.open())) {
                return work.run(new Sql(loan.inMode(true), dialect, statements));
            } catch (SQLException failure) {
                if (tried == TRIES || !dialect.mayPass(failure)) {
                    throw failed(failure);
                }
                pause(tried);
            }
        }
    }

    /** Runs a transaction. A commit that reports an error may have held, so the work must be able to tell. */
    public <T> T write(Work<T> work) {
        AtomicBoolean inDoubt = new AtomicBoolean();
        for (int tried = 1; ; tried++) {
            try {
                return transact(source.open(), work, inDoubt);
            } catch (SQLException failure) {
                if (tried < TRIES && (inDoubt.get() || dialect.mayPass(failure))) {
                    pause(tried);
                } else if (inDoubt.get()) {
                    throw new CommitUnknownException(
                            "a commit may or may not have held: " + failure.getMessage(), failure);
                } else {
                    throw failed(failure);
                }
            }
        }
    }

    /** The lock spans the whole loan, as SQLite's driver may take the database's lock with each change of mode. */
    private <T> T transact(Connection connection, Work<T> work, AtomicBoolean inDoubt) throws SQLException {
        if (dialect == Dialect.SQLITE) {
            sqliteWriter.lock();
        }
        try (Loan loan = new Loan(connection)) {
            Sql sql = new Sql(loan.inMode(false), dialect, statements);
            try {
                T result = work.run(sql);
                inDoubt.set(true);
                connection.commit();
                return result;
            } catch (SQLException | RuntimeException | Error failure) {
                undo(connection, sql, failure);
                throw failure;
            }
        } finally {
            if (dialect == Dialect.SQLITE) {
                sqliteWriter.unlock();
            }
        }
    }

    /** A connection that cannot roll back is closed at once: putting it back in auto-commit mode would commit. */
    private static void undo(Connection connection, Sql sql, Throwable failure) {
        try {
            connection.rollback();
        } catch (SQLException broken) {
            failure.addSuppressed(broken);
            if (!sql.beginLostTransaction()) {
                Loan.end(connection);
            }
        }
    }

    /** Takes part in the connection's transaction, which must have begun. */
    public CallersTransaction join(Connection connection) {
        return new CallersTransaction(connection, dialect);
    }

    /** Whether the failure lies with the connection, and not with what was to be written. */
    public static boolean isOutOfReach(Throwable failure) {
        return failure.getCause() instanceof SQLException cause
                && (cause instanceof SQLTransientException || Dialect.isConnectionLost(cause));
    }

    /** Whether work that was told {@link Sql#giveUpOnLocks()} has done so. */
    public static boolean metALock(Throwable failure) {
        return failure.getCause() instanceof SQLException cause && "55P03".equals(cause.getSQLState());
    }

    static StoreException failed(SQLException failure) {
        // The message of a failed batch spells out its values; that of its cause does not.
        SQLException cause = requireNonNullElse(failure.getNextException(), failure);
        return new StoreException("the database failed: " + cause.getMessage(), cause);
    }

    private static void pause(int tried) {
        LockSupport.parkNanos(FIRST_PAUSE << (tried - 1));
    }
}
