package dev.detent.internal.sql.dialect;

import dev.detent.internal.sql.connection.ConnectionSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** Opens connections to MySQL or MariaDB, for the command line. */
record MySqlUrlSource(String url, boolean isReadOnly) implements ConnectionSource {
    private static final String CONNECT_TIMEOUT_MILLIS = "10000";
    private static final String NETWORK_TIMEOUT_MILLIS = "120000";

    MySqlUrlSource {
        ServerUrls.requireNoUserInfo(url);
        // MariaDB's driver decodes nothing, so there a percent sign stands for itself.
        if (!url.startsWith("jdbc:mariadb:")) {
            ServerUrls.requireValidEscapes(url);
        }
    }

    /** Opens a connection. One that must not write is in a read-only transaction, which ends with it. */
    @Override
    public Connection open() throws SQLException {
        Properties defaults = ServerUrls.withPassword("MYSQL_PWD");
        // Without this, a server that has stopped without closing its port would be waited for indefinitely.
        defaults.setProperty("connectTimeout", CONNECT_TIMEOUT_MILLIS);
        defaults.setProperty("socketTimeout", NETWORK_TIMEOUT_MILLIS);
        if (!isReadOnly) {
            return DriverManager.getConnection(url, defaults);
        }
        return ConnectionSource.withSetting("START TRANSACTION READ ONLY", DriverManager.getConnection(url, defaults));
    }

    /** Leaves the URL out, because it may contain a password. */
    @Override
    public String toString() {
        return "MySqlUrlSource";
    }
}
