package dev.detent.internal.sql.dialect;

import dev.detent.internal.sql.connection.ConnectionSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Opens connections to PostgreSQL that cannot write, for the command line. */
final class PostgresReadOnlySource implements ConnectionSource {
    static final String URL_PREFIX = "jdbc:postgresql:";

    private static final String NETWORK_TIMEOUT_SECONDS = "120";

    /**
     * The driver's logger, which is turned off because the driver logs any URL that it cannot parse. This field keeps a
     * reference, because a logger that is garbage-collected loses its level.
     */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    private final String url;

    PostgresReadOnlySource(String url) {
        if (url.matches("[^=]*@.*")) {
            throw new IllegalArgumentException("in a JDBC URL, the user and the password follow a question mark");
        }
        DRIVER_LOG.setLevel(Level.OFF);
        this.url = url;
    }

    /**
     * Opens a connection and begins a read-only transaction, which ends with the connection. A read-only setting for
     * the session is not used: behind a connection pooler, the setting would outlast this connection and make the
     * service's own writes fail.
     */
    @Override
    public Connection open() throws SQLException {
        Properties defaults = new Properties();
        defaults.setProperty("prepareThreshold", "0");
        defaults.setProperty("socketTimeout", NETWORK_TIMEOUT_SECONDS);
        return ConnectionSource.withSetting("BEGIN READ ONLY", DriverManager.getConnection(url, defaults));
    }
}
