package dev.detent.internal.sql;

import dev.detent.jdbc.WorkflowStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A borrowed connection, given back with the mode and the time-out with which it came. A failure to do that is no
 * failure of its work.
 */
final class BorrowedConnection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    final Connection connection;
    private @Nullable Boolean lentIn;

    /** The connection on which the store has set a network time-out, if it has. */
    private @Nullable Connection limited;

    BorrowedConnection(Connection connection) {
        this.connection = connection;
    }

    /** Leaving manual mode commits, so call this only on a connection that is in nobody's transaction. */
    void setAutoCommit(boolean autoCommit) throws SQLException {
        if (connection.getAutoCommit() != autoCommit) {
            // Noted first: SQLite's driver changes its mode even if the BEGIN that goes with it fails.
            lentIn = lentIn == null ? Boolean.valueOf(!autoCommit) : lentIn;
            connection.setAutoCommit(autoCommit);
        }
    }

    /** Sets the time-outs for a statement that may take so long, unless the connection has a time-out of its own. */
    Timeouts limitWaits(Duration statementTimeout) throws SQLException {
        try {
            return limitWaits(connection, statementTimeout);
        } catch (SQLFeatureNotSupportedException | UnsupportedOperationException unsupported) {
            return limitWaits(Wrappers.unwrap(connection, Connection.class).orElse(connection), statementTimeout);
        }
    }

    private Timeouts limitWaits(Connection target, Duration statementTimeout) throws SQLException {
        int own = target.getNetworkTimeout();
        if (own != 0) {
            return new Timeouts(0, own);
        }
        Timeouts timeouts = Timeouts.around(statementTimeout);
        target.setNetworkTimeout(Runnable::run, timeouts.networkMillis());
        limited = target;
        return timeouts;
    }

    /** Undoes {@link #limitWaits}. */
    void restoreTimeout() throws SQLException {
        Connection target = limited;
        if (target != null) {
            limited = null;
            target.setNetworkTimeout(Runnable::run, 0);
        }
    }

    @Override
    public void close() {
        try {
            if (lentIn != null) {
                connection.setAutoCommit(lentIn);
            }
            restoreTimeout();
        } catch (SQLException | RuntimeException broken) {
            log("reset", broken);
        }
        end(connection);
    }

    static void end(Connection connection) {
        try {
            connection.close();
        } catch (SQLException | RuntimeException broken) {
            log("closed", broken);
        }
    }

    static void log(String what, Exception failure) {
        LOG.debug(
                "a connection could not be {}",
                what,
                failure instanceof SQLException reported ? RedactedException.of(reported) : failure);
    }
}
