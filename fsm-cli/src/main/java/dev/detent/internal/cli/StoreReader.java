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

/** Opens a store's database so that nothing can be written to it. No message holds the URL, or so its password. */
final class StoreReader {
    static final String URL_HELP = "The store: jdbc:sqlite:FILE, or jdbc:postgresql://HOST/DATABASE?user=NAME.";

    private static final int PAGE = 1_000;
    private static final String NETWORK_TIMEOUT_SECONDS = "120";
    private static final String SQLITE = "jdbc:sqlite:";
    private static final String POSTGRESQL = "jdbc:postgresql:";

    // SQLite's flags for opening a file. Neither creates one.
    private static final String READ_ONLY = "1";
    private static final String READ_WRITE = "2";

    /** The driver logs a URL that it cannot parse. Held here, as a logger that is collected forgets its level. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    /** Gives the page after a cursor. */
    interface Query<T> {
        Page<T> page(int limit, @Nullable String after);
    }

    private StoreReader() {}

    /** Runs the reading, and turns a failure of the database into one line. */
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

    /** Goes through all pages, holding one at a time, for as long as the reader wants more. */
    static <T> void pages(Query<T> query, Predicate<List<T>> reader) {
        Page<T> page = query.page(PAGE, null);
        while (reader.test(page.items()) && page.next().isPresent()) {
            page = query.page(PAGE, page.next().get());
        }
    }

    private static Database.Source source(String url) {
        String place = url.split("\\?", 2)[0];
        if (place.startsWith(SQLITE)) {
            return sqlite(Path.of(place.substring(SQLITE.length()).replaceFirst("^file:", "")));
        }
        if (!place.startsWith(POSTGRESQL)) {
            throw new UsageException("--db takes a URL that begins with " + SQLITE + " or " + POSTGRESQL);
        }
        if (url.matches("[^=]*@.*")) {
            throw new UsageException("in a JDBC URL, the user and the password follow a question mark");
        }
        DRIVER_LOG.setLevel(Level.OFF);
        return () -> postgres(url);
    }

    /**
     * Begins a read-only transaction, which ends with the connection. A setting for the session would outlast it behind
     * a pooler, and make the service's own writes fail.
     */
    private static Connection postgres(String url) throws SQLException {
        Properties defaults = new Properties();
        defaults.setProperty("prepareThreshold", "0");
        defaults.setProperty("socketTimeout", NETWORK_TIMEOUT_SECONDS);
        return after("BEGIN READ ONLY", DriverManager.getConnection(url, defaults));
    }

    /**
     * The URL's settings are left out, as some of them write. A writable connection would fold a log that a crash has
     * left into the file, and a read-only one would leave an empty log behind; so which it is depends on the log.
     */
    private static Database.Source sqlite(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new UsageException("cannot open " + file + ": no such file");
        }
        // SQLite keeps the log beside the file that a link leads to.
        Path real;
        try {
            real = file.toRealPath();
        } catch (IOException e) {
            throw new UsageException("cannot open " + file + ": " + MessageText.cause(e));
        }
        return () -> {
            Properties settings = new Properties();
            settings.setProperty("open_mode", Files.exists(Path.of(real + "-wal")) ? READ_ONLY : READ_WRITE);
            return after("PRAGMA query_only = ON", DriverManager.getConnection(SQLITE + real, settings));
        };
    }

    private static Connection after(String setting, Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(setting);
            return connection;
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }
}
