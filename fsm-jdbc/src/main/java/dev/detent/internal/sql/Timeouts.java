package dev.detent.internal.sql;

import java.time.Duration;

/**
 * How long the store waits for a server. Zero is no limit.
 *
 * @param statementSeconds after which the server is asked to cancel a statement. Closing the socket alone would leave a
 *     session behind for each statement that is slow or waits for a lock
 * @param networkMillis after which a connection that has not answered, not even to that request, is given up
 */
record Timeouts(int statementSeconds, int networkMillis) {
    static final Timeouts NONE = new Timeouts(0, 0);

    private static final Duration TIME_TO_CANCEL = Duration.ofSeconds(5);

    static Timeouts around(Duration statement) {
        return new Timeouts((int) statement.toSeconds(), (int)
                statement.plus(TIME_TO_CANCEL).toMillis());
    }
}
