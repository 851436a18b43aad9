package dev.detent.internal.sql.connection;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Limits one run of a statement. It cancels a statement that is slow, as {@link Statement#setQueryTimeout} would at the
 * cost of a timer task for each run.
 *
 * <p>It also aborts a connection on which a large statement does not end in time. A network time-out limits only the
 * wait for an answer. On a silent connection, a statement that does not fit in the socket's buffer blocks while it is
 * being sent.
 */
public final class StatementTimeout implements AutoCloseable {
    /** Values with fewer characters than this fit in a socket's buffer. */
    private static final int MIN_CHARACTERS = 4_096;

    private final @Nullable Deadline cancelling;
    private final @Nullable Deadline aborting;

    public StatementTimeout(
            Connection connection, Statement statement, Timeouts timeouts, List<?> values, Redactor redactor)
            throws SQLException {
        cancelling = timeouts.statementSeconds() > 0 && statement.getQueryTimeout() == 0
                ? Deadline.after(
                        TimeUnit.SECONDS.toMillis(timeouts.statementSeconds()), () -> cancel(statement, redactor))
                : null;
        aborting = timeouts.networkMillis() > 0 && characters(values) >= MIN_CHARACTERS
                ? Deadline.after(timeouts.networkMillis(), () -> abort(connection, redactor))
                : null;
    }

    private static long characters(@Nullable Object value) {
        if (value instanceof List<?> items) {
            long sum = 0;
            for (Object item : items) {
                sum += characters(item);
            }
            return sum;
        }
        if (value instanceof String[] texts) {
            return characters(Arrays.asList(texts));
        }
        return value instanceof String text ? text.length() : Long.BYTES;
    }

    /**
     * Cancels the statement. A pool's wrapper may be locked while the statement runs, so the driver's own statement is
     * cancelled if possible.
     */
    private static void cancel(Statement statement, Redactor redactor) {
        try {
            Wrappers.unwrap(statement, Statement.class).orElse(statement).cancel();
        } catch (SQLException closed) {
            BorrowedConnection.log("told to cancel its statement", closed, redactor);
        }
    }

    /**
     * Aborts the connection. Closing a socket can block, and the statement's thread waits for this method, so another
     * thread closes the socket.
     */
    private static void abort(Connection connection, Redactor redactor) {
        try {
            connection.abort(closing -> {
                Thread thread = new Thread(closing, "detent-store-abort");
                thread.setDaemon(true);
                thread.start();
            });
        } catch (SQLException closed) {
            BorrowedConnection.log("aborted", closed, redactor);
        }
    }

    @Override
    public void close() {
        if (aborting != null) {
            aborting.close();
        }
        if (cancelling != null) {
            cancelling.close();
        }
    }
}
