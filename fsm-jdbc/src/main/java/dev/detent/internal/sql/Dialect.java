package dev.detent.internal.sql;

import static java.util.Objects.requireNonNullElse;

import dev.detent.jdbc.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;

/** All that differs between the databases, beside their schema files. */
enum Dialect {
    SQLITE("", "SELECT name FROM sqlite_master WHERE name = 'detent_schema'"),
    POSTGRESQL(
            " FOR UPDATE SKIP LOCKED",
            "SELECT relname FROM pg_class WHERE relname = 'detent_schema' AND pg_table_is_visible(oid)");

    private static final int SQLITE_BUSY = 5;
    private static final int SQLITE_LOCKED = 6;
    private static final String SERIALIZATION_FAILURE = "40001";

    /** Ends a query that claims rows. SQLite has one writer at a time, so there is nothing to skip. */
    final String claiming;

    /** Gives a row if the schema exists. It cannot fail, and so cannot spoil a transaction. */
    final String schemaProbe;

    Dialect(String claiming, String schemaProbe) {
        this.claiming = claiming;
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

    /** Whether the transaction lost to another, and would have to begin again. */
    boolean isContention(SQLException failure) {
        return this == SQLITE
                ? failure.getErrorCode() == SQLITE_BUSY || failure.getErrorCode() == SQLITE_LOCKED
                : SERIALIZATION_FAILURE.equals(failure.getSQLState()) || "40P01".equals(failure.getSQLState());
    }

    /** Whether the same work may well succeed on another connection. */
    boolean mayPass(SQLException failure) {
        return isConnectionLost(failure) || isContention(failure);
    }

    static boolean isConnectionLost(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "");
        return state.startsWith("08") || state.startsWith("57P") || failure instanceof SQLRecoverableException;
    }
}
