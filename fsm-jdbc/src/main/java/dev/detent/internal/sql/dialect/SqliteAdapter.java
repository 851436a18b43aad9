package dev.detent.internal.sql.dialect;

import dev.detent.internal.sql.connection.OptionalClass;
import dev.detent.internal.sql.connection.StatementSource;
import dev.detent.internal.sql.connection.Wrappers;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Adapts SQLite's driver. The driver does not expose the state of a transaction, so this class runs statements that
 * change nothing, and that SQLite refuses in one state and not in another.
 */
final class SqliteAdapter {
    private final StatementSource statements;
    private final @Nullable OptionalClass api;

    SqliteAdapter(Connection sample, StatementSource statements) {
        this.statements = statements;
        Connection inner = Wrappers.unwrap(sample, Connection.class).orElse(sample);
        api = OptionalClass.find("org.sqlite.SQLiteConnection", inner).orElse(null);
    }

    /**
     * Checks the transaction's locks if auto-commit is off, because the driver then always has a transaction open.
     * SQLite refuses a checkpoint once that transaction has a lock.
     */
    boolean hasUnfinishedWork(Connection connection) throws SQLException {
        if (connection.getAutoCommit()) {
            return !canBegin(connection);
        }
        return hasLock(connection) && (!locksAtBegin(connection) || hasWritten(connection));
    }

    boolean hasUncommittedWrites(Connection connection) throws SQLException {
        return hasLock(connection) && hasWritten(connection);
    }

    private static boolean hasLock(Connection connection) throws SQLException {
        return isRefused(connection, "PRAGMA wal_checkpoint(NOOP)", SqliteFailures.LOCKED);
    }

    private boolean canBegin(Connection connection) throws SQLException {
        try {
            statements.use(connection, "BEGIN", PreparedStatement::executeUpdate);
        } catch (SQLException failure) {
            if (failure.getErrorCode() == SqliteFailures.ERROR) {
                return false;
            }
            throw failure;
        }
        statements.use(connection, "ROLLBACK", PreparedStatement::executeUpdate);
        return true;
    }

    private boolean locksAtBegin(Connection connection) throws SQLException {
        if (api == null) {
            return false;
        }
        Object physical = Wrappers.unwrap(connection, api.type).orElse(null);
        return physical != null
                && !api.get(physical, "getCurrentTransactionMode").toString().equals("DEFERRED");
    }

    /**
     * Returns whether the open transaction has written. In a transaction, SQLite refuses a change into or out of WAL
     * until the first write, and ignores the change from then on.
     */
    private static boolean hasWritten(Connection connection) throws SQLException {
        String other;
        try (Statement statement = connection.createStatement();
                ResultSet mode = statement.executeQuery("PRAGMA journal_mode")) {
            other = mode.next() && mode.getString(1).equals("wal") ? "DELETE" : "WAL";
        }
        return !isRefused(connection, "PRAGMA main.journal_mode = " + other, SqliteFailures.ERROR);
    }

    private static boolean isRefused(Connection connection, String text, int errorCode) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(text);
            return false;
        } catch (SQLException failure) {
            if (failure.getErrorCode() == errorCode) {
                return true;
            }
            throw failure;
        }
    }
}
