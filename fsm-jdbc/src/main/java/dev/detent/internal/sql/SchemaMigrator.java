package dev.detent.internal.sql;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.sql.dialect.Dialect;
import dev.detent.jdbc.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;

/** Brings the tables to the current schema version, using the same SQL files that Flyway users run. */
public final class SchemaMigrator {
    public static final int VERSION = 2;

    private SchemaMigrator() {}

    /**
     * Creates or migrates the schema. One transaction does it all, so several nodes may
     * begin at the same time, and a node that is killed halfway leaves the schema as it was. If the schema is up to
     * date, no privilege to change it is needed.
     */
    public static void create(Database database) {
        int version = database.read(SchemaMigrator::version);
        if (!database.read(sql -> sql.dialect.isConfigured(sql))) {
            database.readBeforeWrite(sql -> {
                sql.dialect.configure(sql);
                return true;
            });
        }
        if (version < VERSION) {
            database.writeAtLength(SchemaMigrator::migrate);
        }
    }

    /** Returns the version of the schema, or 0 if there is none. Nothing is created or migrated. */
    public static int versionOf(Database database) {
        return database.read(SchemaMigrator::version);
    }

    private static int version(SqlSession sql) throws SQLException {
        if (!sql.dialect.hasSchema(sql)) {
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

    /** Runs the missing migrations, and returns the new version. */
    private static int migrate(SqlSession sql) throws SQLException {
        int found = sql.dialect.lockMigrations(sql, () -> version(sql));
        for (int next = found + 1; next <= VERSION; next++) {
            for (String statement : statements(sql.dialect, next)) {
                sql.execute(statement);
            }
        }
        return VERSION;
    }

    private static List<String> statements(Dialect dialect, int version) {
        String name = "/dev/detent/jdbc/" + dialect.migrationFolder() + "/V" + version + "__detent.sql";
        try (InputStream file = requireNonNull(SchemaMigrator.class.getResourceAsStream(name), name)) {
            return List.of(new String(file.readAllBytes(), StandardCharsets.UTF_8).split(";\\R"));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
