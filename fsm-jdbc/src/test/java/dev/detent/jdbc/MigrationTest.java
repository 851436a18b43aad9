package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The migration from schema 1 is all or nothing. {@link ReleasedDatabaseTest} checks what it makes of the rows. */
class MigrationTest extends OnReleasedDatabases {
    private static final Path FIXTURES = Path.of("src/test/resources/schema-1");

    @BeforeEach
    void loadSchema1() throws IOException {
        if (kind == TestDatabase.Kind.SQLITE) {
            Files.copy(FIXTURES.resolve("sqlite.db"), database.file());
        } else {
            database.execute(Files.readString(FIXTURES.resolve("postgresql.sql")));
        }
    }

    private void assertMigratedOnce(List<String> messages) {
        assertThat(database.rows("SELECT version FROM detent_schema ORDER BY 1"))
                .containsExactly("1", "2");
        assertThat(database.rows("SELECT id, name, snapshot FROM detent_message"))
                .containsExactlyInAnyOrderElementsOf(messages)
                .isNotEmpty();
    }

    private List<String> messagesOfSchema1() {
        return database.rows("SELECT id, name, snapshot FROM detent_work WHERE kind = 'MESSAGE'");
    }

    @Test
    void severalNodesMayStartAtOnceAtAnyLevelOfIsolation() {
        List<String> messages = messagesOfSchema1();

        inThreads(6, node -> {
            var pool = database.pool();
            if (kind == TestDatabase.Kind.POSTGRESQL && node % 2 == 0) {
                pool.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
            }
            WorkflowEngine.builder(pool).build().close();
            return node;
        });

        assertMigratedOnce(messages);
    }

    @Test
    void aNodeThatIsKilledHalfwayLeavesSchema1AsItWas() throws Exception {
        List<String> messages = messagesOfSchema1();
        List<String> before = database.contents();
        Process node = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + Path.of("target").toAbsolutePath(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Halting.class.getName(),
                        database.url())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();

        assertThat(node.waitFor()).isEqualTo(Halting.STATUS);

        assertThat(database.contents()).isEqualTo(before);
        WorkflowEngine.builder(database.pool()).build().close();
        assertMigratedOnce(messages);
    }

    /** A node whose JVM halts when the migration has rewritten all rows, and has not committed. */
    static final class Halting {
        static final int STATUS = 37;

        private Halting() {}

        public static void main(String[] arguments) {
            Wire wire = new Wire(TestDatabase.pool(arguments[0]));
            wire.skipsLocks = false;
            wire.nextCommits.add(real -> Runtime.getRuntime().halt(STATUS));
            WorkflowEngine.builder(wire.source).build();
        }
    }

    @Test
    void aNodeOfSchema1CanNeitherCommitAStepNorClaimWorkAfterwards() {
        WorkflowEngine.builder(database.pool()).build().close();

        assertThatThrownBy(() ->
                        database.execute("INSERT INTO detent_history (workflow, id, stamp, revision, happened_at, kind,"
                                + " detail) VALUES ('order', 'held', 1, 99, 0, 'APPLIED', '{}')"))
                .hasMessageContaining("ordinal");
        assertThatThrownBy(() -> database.rows("SELECT id, item, name, snapshot, due_at, tries FROM detent_work"))
                .hasMessageContaining("snapshot");
    }

    @Test
    void theTimeDoesNotGrowWithTheSquareOfAnInstancesKeys() {
        String numbers =
                "WITH RECURSIVE numbers (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM numbers" + " WHERE n < 40000) ";
        database.execute(numbers + "INSERT INTO detent_history (workflow, id, revision, stamp, happened_at, kind,"
                + " detail) SELECT 'order', 'busy', n, n, n, 'APPLIED', '{}' FROM numbers;\n"
                + numbers + "INSERT INTO detent_history (workflow, id, revision, stamp, happened_at, kind, detail)"
                + " SELECT 'order', 'later', n, n, n + 40000, 'APPLIED', '{}' FROM numbers;\n"
                + numbers + "INSERT INTO detent_outcome (workflow, id, event_key, outcome)"
                + " SELECT 'order', 'busy', 'key ' || n, '{}' FROM numbers");

        assertTimeout(
                Duration.ofSeconds(30),
                () -> WorkflowEngine.builder(database.pool()).build().close());

        assertThat(database.rows("SELECT DISTINCT stored_at FROM detent_outcome WHERE id = 'busy'"))
                .containsExactly("40000");
    }
}
