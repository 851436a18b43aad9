package dev.detent.internal.sql.connection;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A source of connections. */
public interface ConnectionSource {
    Connection open() throws SQLException;

    /** Runs a statement on a new connection, and returns the connection. A failure closes the connection. */
    static Connection withSetting(String setting, Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(setting);
            return connection;
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }
}
