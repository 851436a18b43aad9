package dev.detent.internal.sql.dialect;

import dev.detent.internal.sql.connection.ConnectionSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Opens connections to PostgreSQL, for the command line. */
final class PostgresUrlSource implements ConnectionSource {
    static final String URL_PREFIX = "jdbc:postgresql:";

    private static final String LOGIN_TIMEOUT_SECONDS = "10";

    private static final String NETWORK_TIMEOUT_SECONDS = "120";

    /**
     * The driver's logger, which is turned off because the driver logs any URL that it cannot parse. This field keeps a
     * reference, because a logger that is garbage-collected loses its level.
     */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    private final String url;
    private final boolean isReadOnly;

    PostgresUrlSource(String url, boolean isReadOnly) {
        ServerUrls.requireNoUserInfo(url);
        ServerUrls.requireValidEscapes(url);
        this.isReadOnly = isReadOnly;
        DRIVER_LOG.setLevel(Level.OFF);
        this.url = url;
    }

    /**
     * Opens a connection. One that must not write is in a read-only transaction, which ends with it. A read-only
     * setting for the session is not used: behind a connection pooler, the setting would outlast this connection and
     * make the service's own writes fail.
     */
    @Override
    public Connection open() throws SQLException {
        Properties defaults = ServerUrls.withPassword("PGPASSWORD");
        defaults.setProperty("prepareThreshold", "0");
        // Without this, a server that has stopped without closing its port would be waited for indefinitely.
        defaults.setProperty("loginTimeout", LOGIN_TIMEOUT_SECONDS);
        if (!isReadOnly) {
            return DriverManager.getConnection(url, defaults);
        }
        defaults.setProperty("socketTimeout", NETWORK_TIMEOUT_SECONDS);
        return ConnectionSource.withSetting("BEGIN READ ONLY", DriverManager.getConnection(url, defaults));
    }
}
