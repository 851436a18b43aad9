package dev.detent.internal.sql.connection;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Lends prepared statements. */
public interface StatementSource {
    /** Prepares each statement anew, which is cheap with a driver that has a cache of its own. */
    StatementSource FRESH = new StatementSource() {
        @Override
        public <T> T use(Connection connection, String text, Use<T> use) throws SQLException {
            try (PreparedStatement prepared = connection.prepareStatement(text)) {
                return use.of(prepared);
            }
        }
    };

    /** Code that uses a prepared statement while it is lent. */
    interface Use<T> {
        T of(PreparedStatement prepared) throws SQLException;
    }

    <T> T use(Connection connection, String text, Use<T> use) throws SQLException;
}
