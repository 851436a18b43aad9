package dev.detent.internal.sql.dialect;

import dev.detent.internal.sql.connection.ConnectionSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;

/** Opens connections to MySQL or MariaDB that cannot write, for the command line. */
record MySqlReadOnlySource(String url) implements ConnectionSource {
    private static final String NETWORK_TIMEOUT_MILLIS = "120000";

    MySqlReadOnlySource {
        if (url.matches("[^=]*@.*")) {
            throw new IllegalArgumentException("in a JDBC URL, the user and the password follow a question mark");
        }
    }

    /** Opens a connection and begins a read-only transaction, which ends with the connection. */
    @Override
    public Connection open() throws SQLException {
        Properties defaults = new Properties();
        defaults.setProperty("socketTimeout", NETWORK_TIMEOUT_MILLIS);
        Optional.ofNullable(System.getenv("MYSQL_PWD"))
                .ifPresent(password -> defaults.setProperty("password", password));
        return ConnectionSource.withSetting("START TRANSACTION READ ONLY", DriverManager.getConnection(url, defaults));
    }

    /** Leaves the URL out, because it may contain a password. */
    @Override
    public String toString() {
        return "MySqlReadOnlySource";
    }
}
