package dev.detent.internal.cli;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.InstanceQueries;
import dev.detent.internal.sql.SchemaMigrator;
import dev.detent.jdbc.Page;
import dev.detent.jdbc.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Opens a store's database so that nothing can be written to it. No error message contains the URL, because the URL may
 * contain a password.
 */
final class StoreReader {
    static final String URL_HELP = "The store: jdbc:sqlite:FILE, or jdbc:postgresql://HOST/DATABASE?user=NAME.";

    private static final int PAGE_SIZE = 1_000;
    private static final String NETWORK_TIMEOUT_SECONDS = "120";
    private static final String SQLITE = "jdbc:sqlite:";
    private static final String POSTGRESQL = "jdbc:postgresql:";

    // SQLite's flags for opening a file. Neither flag creates a file that is missing.
    private static final String READ_ONLY = "1";
    private static final String READ_WRITE = "2";

    /**
     * The PostgreSQL driver's logger, which is turned off because the driver logs any URL that it cannot parse. This
     * field keeps a reference, because a logger that is garbage-collected loses its level.
     */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    /** A query that returns the page after a cursor. */
    interface Query<T> {
        Page<T> page(int limit, @Nullable String after);
    }

    private StoreReader() {}

    /**
     * Applies the function to the store's queries, and returns its result. A failure of the database becomes a
     * {@link UsageException}, which is printed as one line.
     */
    static <T> T read(String url, Function<InstanceQueries, T> reading) {
        try {
            Database database = new Database(source(url));
            if (!SchemaMigrator.exists(database)) {
                throw new UsageException("the database has no Detent tables");
            }
            return reading.apply(new InstanceQueries(database));
        } catch (StoreException | IllegalArgumentException failure) {
            throw new UsageException(String.valueOf(failure.getMessage()).replace(url, "the URL"));
        }
    }

    /** Passes each page to the reader until the reader returns false. Only one page is kept in memory at a time. */
    static <T> void forEachPage(Query<T> query, Predicate<List<T>> reader) {
        Page<T> page = query.page(PAGE_SIZE, null);
        while (reader.test(page.items()) && page.next().isPresent()) {
            page = query.page(PAGE_SIZE, page.next().get());
        }
    }

    private static Database.Source source(String url) {
        String location = url.split("\\?", 2)[0];
        if (location.startsWith(SQLITE)) {
            return sqlite(Path.of(location.substring(SQLITE.length()).replaceFirst("^file:", "")));
        }
        if (!location.startsWith(POSTGRESQL)) {
            throw new UsageException("--db takes a URL that begins with " + SQLITE + " or " + POSTGRESQL);
        }
        if (url.matches("[^=]*@.*")) {
            throw new UsageException("in a JDBC URL, the user and the password follow a question mark");
        }
        DRIVER_LOG.setLevel(Level.OFF);
        return () -> postgres(url);
    }

    /**
     * Opens a connection and begins a read-only transaction, which ends with the connection. A read-only setting for
     * the session is not used: behind a connection pooler, the setting would outlast this connection and make the
     * service's own writes fail.
     */
    private static Connection postgres(String url) throws SQLException {
        Properties defaults = new Properties();
        defaults.setProperty("prepareThreshold", "0");
        defaults.setProperty("socketTimeout", NETWORK_TIMEOUT_SECONDS);
        return withSetting("BEGIN READ ONLY", DriverManager.getConnection(url, defaults));
    }

    /**
     * Returns a source of connections that leave an SQLite file unchanged. The URL's settings are ignored, because some
     * of them write to the file.
     *
     * <p>The file is opened read-only if it has a write-ahead log, because a writable connection would merge a log that
     * a crash has left into the file. Otherwise the file is opened writable, with only queries allowed, because a
     * read-only connection would leave an empty log behind.
     */
    private static Database.Source sqlite(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new UsageException("cannot open " + file + ": no such file");
        }
        // SQLite keeps the write-ahead log beside the real file, not beside a symbolic link to the file.
        Path real;
        try {
            real = file.toRealPath();
        } catch (IOException e) {
            throw new UsageException("cannot open " + file + ": " + MessageText.cause(e));
        }
        return () -> {
            Properties settings = new Properties();
            settings.setProperty("open_mode", Files.exists(Path.of(real + "-wal")) ? READ_ONLY : READ_WRITE);
            return withSetting("PRAGMA query_only = ON", DriverManager.getConnection(SQLITE + real, settings));
        };
    }

    private static Connection withSetting(String setting, Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(setting);
            return connection;
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }
}
