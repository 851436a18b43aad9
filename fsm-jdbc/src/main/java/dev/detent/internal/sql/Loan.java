package dev.detent.internal.sql;

import dev.detent.jdbc.WorkflowStore;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A borrowed connection, given back in the mode in which it came. A failure to do that is no failure of its work. */
final class Loan implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WorkflowStore.class);

    private final Connection connection;
    private @Nullable Boolean lentIn;

    Loan(Connection connection) {
        this.connection = connection;
    }

    Connection inMode(boolean autoCommit) throws SQLException {
        if (connection.getAutoCommit() != autoCommit) {
            // Noted first: SQLite's driver changes its mode even if the BEGIN that goes with it fails.
            lentIn = !autoCommit;
            connection.setAutoCommit(autoCommit);
        }
        return connection;
    }

    @Override
    public void close() {
        try {
            if (lentIn != null) {
                connection.setAutoCommit(lentIn);
            }
        } catch (SQLException | RuntimeException broken) {
            LOG.debug("a connection could not be reset", broken);
        }
        end(connection);
    }

    static void end(Connection connection) {
        try {
            connection.close();
        } catch (SQLException | RuntimeException broken) {
            LOG.debug("a connection could not be closed", broken);
        }
    }
}
