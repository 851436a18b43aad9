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
    private static final int VERSION = 1;

    private SchemaMigrator() {}

    /**
     * Creates or migrates the schema. Several nodes may do so at the same time. If the schema is up to date, no
     * privilege to change it is needed.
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
            database.write(SchemaMigrator::migrate);
        }
    }

    /** Returns whether the schema exists, without creating it. */
    public static boolean exists(Database database) {
        return database.read(SchemaMigrator::version) > 0;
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
