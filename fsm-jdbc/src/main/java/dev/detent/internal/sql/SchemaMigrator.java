package dev.detent.internal.sql;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.jdbc.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;

/** Brings the tables to the current schema version, using the same SQL files that Flyway users run. */
public final class SchemaMigrator {
    private static final int VERSION = 1;

    /** The key of the advisory lock, which other applications are unlikely to pick: "detent" in ASCII. */
    private static final long LOCK = 0x646574656e74L;

    private SchemaMigrator() {}

    /**
     * Creates or migrates the schema. Several nodes may do so at the same time. If the schema is up to date, no
     * privilege to change it is needed.
     */
    public static void create(Database database) {
        int version = database.read(SchemaMigrator::version);
        if (!database.read(SchemaMigrator::hasWriteAheadLog)) {
            database.readBeforeWrite(SchemaMigrator::turnOnWriteAheadLog);
        }
        if (version < VERSION) {
            database.write(SchemaMigrator::migrate);
        }
    }

    /** Returns whether the schema exists, without creating it. */
    public static boolean exists(Database database) {
        return database.read(SchemaMigrator::version) > 0;
    }

    private static boolean hasWriteAheadLog(SqlSession sql) throws SQLException {
        return sql.dialect != Dialect.SQLITE
                || sql.exists("SELECT 1 FROM pragma_journal_mode WHERE journal_mode = 'wal'");
    }

    /**
     * Turns on SQLite's write-ahead log, and returns the journal mode. A database without a file of its own cannot have
     * the log, so this method also detects and refuses such a database.
     */
    private static String turnOnWriteAheadLog(SqlSession sql) throws SQLException {
        String mode =
                sql.list("PRAGMA journal_mode = WAL", row -> row.getString(1)).get(0);
        if (mode.equals("memory")
                || sql.exists("SELECT 1 FROM pragma_database_list WHERE name = 'main' AND file = ''")) {
            throw new StoreException(
                    "this SQLite database is temporary or in memory, so each connection of a pool may see another one,"
                            + " and it is lost when they close; name a file, as in jdbc:sqlite:orders.db",
                    null);
        }
        return mode;
    }

    private static int version(SqlSession sql) throws SQLException {
        if (!sql.exists(sql.dialect.schemaProbe)) {
            return 0;
        }
        int version = sql.list("SELECT max(version) FROM detent_schema", row -> row.getInt(1))
                .get(0);
        if (version > VERSION) {
            throw new StoreException(
                    "the database has schema version " + version + ", which needs a newer Detent", null);
        }
        return version;
    }

    /**
     * Runs the missing migrations, and returns the new version. SQLite needs no advisory lock: the first statement
     * takes the write lock, and every statement can safely run twice.
     */
    private static int migrate(SqlSession sql) throws SQLException {
        int found = 0;
        if (sql.dialect == Dialect.POSTGRESQL) {
            sql.exists("SELECT pg_advisory_xact_lock(?)", LOCK);
            found = version(sql);
        }
        for (int next = found + 1; next <= VERSION; next++) {
            for (String statement : statements(sql.dialect, next)) {
                sql.execute(statement);
            }
        }
        return VERSION;
    }

    private static List<String> statements(Dialect dialect, int version) {
        String name = "/dev/detent/jdbc/" + MessageText.kebabCase(dialect) + "/V" + version + "__detent.sql";
        try (InputStream file = requireNonNull(SchemaMigrator.class.getResourceAsStream(name), name)) {
            return List.of(new String(file.readAllBytes(), StandardCharsets.UTF_8).split(";\\R"));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
