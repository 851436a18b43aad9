package dev.detent.internal.sql;

import dev.detent.internal.sql.Database.Work;
import dev.detent.internal.sql.connection.BorrowedConnection;
import dev.detent.internal.sql.connection.StatementSource;
import dev.detent.internal.sql.connection.Timeouts;
import dev.detent.internal.sql.dialect.Dialect;
import dev.detent.jdbc.ConflictException;
import dev.detent.jdbc.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Runs work in a transaction that the caller began, and that only the caller can retry. Not thread-safe. */
public final class CallersTransaction {
    /** Numbers the marks, because MySQL replaces a savepoint that has the name of a new one. */
    private static final AtomicLong MARKS = new AtomicLong();

    private final Connection connection;
    private final BorrowedConnection borrowed;
    private final Dialect dialect;
    private final SqlSession sql;
    private final Supplier<Optional<Duration>> timeLeft;
    private final Runnable preventCommit;

    /** The savepoints that show that the transaction has lasted, for each call under way. The latest is first. */
    private final Deque<String> marks = new ArrayDeque<>();

    private Runnable endGuard = () -> {};
    private boolean isAbandoned;

    /**
     * Joins the connection's transaction.
     *
     * @param timeLeft gives how long the transaction may still last, and throws once that time is over
     * @param preventCommit keeps the caller from committing anything after the transaction has been abandoned
     */
    CallersTransaction(
            Connection connection, Dialect dialect, Supplier<Optional<Duration>> timeLeft, Runnable preventCommit) {
        this.connection = connection;
        this.dialect = dialect;
        this.timeLeft = timeLeft;
        this.preventCommit = preventCommit;
        borrowed = new BorrowedConnection(connection, dialect);
        sql = new SqlSession(connection, dialect, StatementSource.FRESH, Timeouts.NONE);
        if (runUnguarded(unused -> connection.getAutoCommit())) {
            throw new IllegalArgumentException(
                    "the connection is in auto-commit mode, so it has no transaction to join");
        }
        sql.setJoinMode(runUnguarded(dialect::joinMode));
    }

    /**
     * Runs work that only reads and locks. Where gaps may be locked, such work is all or nothing too: it adds rows for
     * a moment, and a deadlock there rolls the earlier steps back without keeping the caller from committing.
     */
    public <T> T run(Work<T> work) {
        return sql.mayLockGaps() ? runAllOrNothing(work) : runUnguarded(work);
    }

    /** Runs work with no savepoint. That suits work which locks nothing, and a read-only transaction allows it. */
    public <T> T runUnguarded(Work<T> work) {
        timeLeft.get().ifPresent(left -> sql.setTimeouts(new Timeouts((int) Math.max(1, left.toSeconds()), 0)));
        return runAtAnyTime(work);
    }

    private <T> T runAtAnyTime(Work<T> work) {
        try {
            dialect.prepare(connection);
            return work.run(sql);
        } catch (SQLException failure) {
            throw dialect.classify(failure).isContention()
                    ? new ConflictException(
                            "the transaction lost to another; roll it back and try again", dialect.redact(failure))
                    : Database.failed(dialect.redact(failure));
        }
    }

    /**
     * Runs the work, and ensures that a caller who commits in spite of a failure does not commit half of the work.
     */
    public <T> T runAllOrNothing(Work<T> work) {
        return runUnguarded(unused -> dialect.runAllOrNothing(sql, () -> work.run(sql), this::abandon));
    }

    /** Rolls back, and ensures that the caller commits nothing in place of this transaction. */
    private void abandon(Exception failure) {
        isAbandoned = true;
        // If the database has lost the transaction, an empty one lets the rollback work, and lets a pool get its
        // connection back in the mode that the driver assumes.
        dialect.repairTransaction(sql);
        try {
            connection.rollback();
        } catch (SQLException broken) {
            failure.addSuppressed(dialect.redact(broken));
        }
        preventCommit.run();
    }

    /** Commits, and throws if the transaction was rolled back instead. */
    public void commit() throws SQLException {
        if (isAbandoned) {
            // A wrapper may have kept the connection open, and its commit would then succeed.
            throw new SQLTransactionRollbackException("the transaction was rolled back after an earlier failure");
        }
        try {
            dialect.commit(connection);
        } catch (SQLException failure) {
            throw dialect.redact(failure);
        }
    }

    /** Runs a call in which the application's code may run, and throws if the transaction has been lost meanwhile. */
    public <T> T runMarked(Supplier<T> call) {
        mark();
        T result;
        try {
            result = call.get();
        } catch (RuntimeException | Error failure) {
            try {
                releaseMark();
            } catch (StoreException lost) {
                failure.addSuppressed(lost);
            }
            throw failure;
        }
        releaseMark();
        return result;
    }

    /** Marks the transaction before the application's code runs in it. */
    public void mark() {
        if (dialect.endsFailedTransactions()) {
            String mark = "SAVEPOINT detent_" + MARKS.incrementAndGet();
            runAtAnyTime(session -> {
                session.execute(mark);
                return marks.offerFirst(mark);
            });
        }
    }

    private void releaseMark() {
        String mark = marks.pollFirst();
        if (mark != null && !isAbandoned) {
            runOrAbandon("RELEASE " + mark);
        }
    }

    /** Throws if the database has ended the transaction since the latest {@link #mark}, which stays. */
    public void requireMarked() {
        if (!marks.isEmpty()) {
            runOrAbandon("RELEASE " + marks.getFirst());
            runOrAbandon(marks.getFirst());
        }
    }

    private void runOrAbandon(String statement) {
        try {
            sql.execute(statement);
        } catch (SQLException failure) {
            abandon(failure);
            throw lost(dialect.redact(failure));
        }
    }

    /** Throws if the commit that a framework is about to make would not store the transaction's steps. */
    public void guardCommit() {
        requireMarked();
        try {
            endGuard = dialect.guardCommit(connection);
        } catch (SQLException failure) {
            throw lost(dialect.redact(failure));
        }
    }

    /** Undoes what {@link #guardCommit} has done to the driver, if anything. */
    public void endGuard() {
        endGuard.run();
        endGuard = () -> {};
    }

    static StoreException lost(SQLException redacted) {
        return new StoreException(
                "the transaction has been lost, as after an error of the database that was caught", redacted);
    }

    /** Lets a rollback work if the database has ended the transaction, so that a pool gets a sound connection back. */
    public void repair() {
        dialect.repairTransaction(sql);
    }

    void limitWaits(Duration statementTimeout, int maxIdleMillis) {
        runAtAnyTime(session -> {
            Timeouts timeouts = dialect.limitWaits(borrowed, statementTimeout);
            session.setTimeouts(timeouts);
            dialect.endIfAbandoned(borrowed, session, timeouts.withNetworkAtMost(maxIdleMillis));
            session.sendSettings();
            return timeouts;
        });
    }

    /**
     * Gives the connection its own time-outs again, when a framework has ended the transaction. Returns the failure
     * that leaves a commit in doubt although the framework has seen none, if there is one.
     */
    public Optional<SQLException> release() {
        try {
            dialect.requireReplicated(connection);
            return Optional.empty();
        } catch (SQLException doubt) {
            return Optional.of(dialect.redact(doubt));
        } finally {
            endGuard();
            borrowed.reset();
        }
    }

    /** Returns whether other transactions can commit while this one waits. */
    public boolean leavesOthersFree() {
        return dialect.locksSingleRows();
    }

    /**
     * Reads committed rows on the caller's connection, after the caller's transaction has ended. Returns empty if the
     * connection is closed or is in another transaction. The transaction that the read begins is ended again.
     */
    public <T> Optional<T> readAfterEnd(Work<T> work) {
        return !isIdle()
                ? Optional.empty()
                : Optional.of(runAtAnyTime(session -> {
                    session.setTimeouts(Timeouts.NONE);
                    T result = work.run(session);
                    if (!connection.getAutoCommit()) {
                        connection.rollback();
                    }
                    return result;
                }));
    }

    private boolean isIdle() {
        try {
            return !connection.isClosed() && !dialect.hasUnfinishedWork(connection);
        } catch (SQLException unusable) {
            return false;
        }
    }
}
