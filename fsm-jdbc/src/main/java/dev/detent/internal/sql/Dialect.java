package dev.detent.internal.sql;

import static java.util.Objects.requireNonNullElse;

import dev.detent.jdbc.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.util.Set;

/** The SQL and the error codes that differ between the supported databases. */
enum Dialect {
    SQLITE("", "SELECT name FROM sqlite_master WHERE name = 'detent_schema'"),
    POSTGRESQL(
            " FOR UPDATE SKIP LOCKED",
            "SELECT relname FROM pg_class WHERE relname = 'detent_schema' AND pg_table_is_visible(oid)");

    static final int SQLITE_ERROR = 1;
    static final int SQLITE_BUSY = 5;
    static final int SQLITE_LOCKED = 6;
    static final int SQLITE_CONSTRAINT = 19;

    private static final String SERIALIZATION_FAILURE = "40001";
    private static final String COMPLETION_UNKNOWN = "40003";
    private static final String DEADLOCK = "40P01";
    private static final String IDLE_IN_TRANSACTION_TIMEOUT = "25P03";
    private static final String UNKNOWN_STATEMENT_NAME = "26000";
    private static final String DUPLICATE_STATEMENT_NAME = "42P05";
    private static final String CANCELLED = "57014";

    /** The classes of SQLSTATE that can follow a commit's success: no state, and faults of a connection or a server. */
    private static final Set<String> INCONCLUSIVE_CLASSES = Set.of("", "08", "53", "57", "58", "HY", "XX");

    /** The suffix of a query that claims rows. SQLite has one writer at a time, so it has no locked rows to skip. */
    final String claimSuffix;

    /** A query that returns a row if the schema exists. A missing schema is no error, so it aborts no transaction. */
    final String schemaProbe;

    Dialect(String claiming, String schemaProbe) {
        this.claimSuffix = claiming;
        this.schemaProbe = schemaProbe;
    }

    static Dialect of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return switch (product) {
            case "SQLite" -> SQLITE;
            case "PostgreSQL" -> POSTGRESQL;
            default -> throw new StoreException("the store runs on SQLite and PostgreSQL, not on " + product, null);
        };
    }

    /** Returns whether the transaction conflicted with another, and would have to begin again. */
    boolean isContention(SQLException failure) {
        return this == SQLITE
                ? failure.getErrorCode() == SQLITE_BUSY || failure.getErrorCode() == SQLITE_LOCKED
                : lostToAnother(failure);
    }

    /** Returns whether the server has rolled the transaction back, so that another could go on. */
    static boolean lostToAnother(SQLException failure) {
        return SERIALIZATION_FAILURE.equals(failure.getSQLState()) || DEADLOCK.equals(failure.getSQLState());
    }

    /**
     * Returns whether the failure is transient: the same work may well succeed on another connection, or once its
     * statements are prepared again.
     */
    boolean isTransient(SQLException failure) {
        return isConnectionLost(failure)
                || isContention(failure)
                || UNKNOWN_STATEMENT_NAME.equals(failure.getSQLState());
    }

    /**
     * Returns whether this failure of a commit shows that nothing was committed. On SQLite, a busy database does not
     * show that: the driver's commit also begins the next transaction, and that may be the part which failed.
     */
    boolean isRejectedCommit(SQLException failure) {
        return (this == SQLITE && failure.getErrorCode() == SQLITE_CONSTRAINT)
                || !(INCONCLUSIVE_CLASSES.contains(classOf(failure))
                        || isConnectionLost(failure)
                        || COMPLETION_UNKNOWN.equals(failure.getSQLState()));
    }

    /** Returns whether the server's session has other prepared statements than the driver believes. */
    static boolean isStatementNameMixedUp(SQLException failure) {
        return DUPLICATE_STATEMENT_NAME.equals(failure.getSQLState())
                || UNKNOWN_STATEMENT_NAME.equals(failure.getSQLState());
    }

    static boolean wasCancelled(SQLException failure) {
        return CANCELLED.equals(failure.getSQLState());
    }

    static boolean isConnectionLost(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "");
        return state.startsWith("08")
                || state.startsWith("57P")
                || state.equals(IDLE_IN_TRANSACTION_TIMEOUT)
                || failure instanceof SQLRecoverableException;
    }

    /** Returns the first two characters of the SQLSTATE, or none if the failure has no SQLSTATE. */
    static String classOf(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "");
        return state.substring(0, Math.min(2, state.length()));
    }
}
