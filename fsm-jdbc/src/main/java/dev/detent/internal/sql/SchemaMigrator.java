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

/** Brings the tables to this version, from the same files that Flyway users run. */
public final class SchemaMigrator {
    private static final int VERSION = 1;

    /** Any number that other users of advisory locks are unlikely to pick: "detent" in ASCII. */
    private static final long LOCK = 0x646574656e74L;

    private SchemaMigrator() {}

    /** Safe when nodes start together. If the schema is there, no right to change it is needed. */
    public static void create(Database database) {
        int version = database.read(SchemaMigrator::version);
        if (!database.read(SchemaMigrator::hasWriteAheadLog)) {
            database.readBeforeWrite(SchemaMigrator::turnOnWriteAheadLog);
        }
        if (version < VERSION) {
            database.write(SchemaMigrator::migrate);
        }
    }

    /** For readers, which must not create it. */
    public static boolean exists(Database database) {
        return database.read(SchemaMigrator::version) > 0;
    }

    private static boolean hasWriteAheadLog(SqlSession sql) throws SQLException {
        return sql.dialect != Dialect.SQLITE
                || sql.exists("SELECT 1 FROM pragma_journal_mode WHERE journal_mode = 'wal'");
    }

    /** A database that has no file of its own cannot have the log, so this is where one is found and refused. */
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

    /** On SQLite the first statement takes the write lock, and all of them can run twice. */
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
