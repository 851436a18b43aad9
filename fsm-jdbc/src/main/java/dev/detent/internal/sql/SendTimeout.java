package dev.detent.internal.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Aborts a connection on which a large statement does not end in time. A network time-out limits only the wait for an
 * answer. On a silent connection, a statement that does not fit in the socket's buffer blocks while it is being sent.
 */
final class SendTimeout implements AutoCloseable {
    /** Values with fewer characters than this fit in a socket's buffer, so they need no timer. */
    private static final int MIN_CHARACTERS = 4_096;

    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    /** Starts the timer if the values are large, and if there is a network time-out. */
    @SuppressWarnings("FutureReturnValueIgnored") // The statement that is aborted reports the failure.
    SendTimeout(Connection connection, Timeouts timeouts, List<?> values) {
        if (timeouts.networkMillis() > 0 && characters(values) >= MIN_CHARACTERS) {
            ended.orTimeout(timeouts.networkMillis(), TimeUnit.MILLISECONDS).exceptionally(late -> {
                abort(connection);
                return null;
            });
        }
    }

    private static long characters(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().mapToLong(SendTimeout::characters).sum();
        }
        if (value instanceof String[] texts) {
            return characters(Arrays.asList(texts));
        }
        return value instanceof String text ? text.length() : Long.BYTES;
    }

    /** Closing a socket can block, so it is not done in the timer's thread, which the whole JVM shares. */
    private static void abort(Connection connection) {
        try {
            connection.abort(closing -> {
                Thread thread = new Thread(closing, "detent-store-abort");
                thread.setDaemon(true);
                thread.start();
            });
        } catch (SQLException closed) {
            Loan.log("aborted", closed);
        }
    }

    @Override
    public void close() {
        ended.complete(null);
    }
}
