package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.internal.diagnostic.MessageText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchemaTest extends OnEachDatabase {
    @Test
    void nodesThatStartTogetherCreateItOnce() {
        inThreads(8, node -> store(ORDER).start("" + node));

        assertThat(database.rows("SELECT version FROM detent_schema ORDER BY 1"))
                .isEqualTo(kind.isMySqlOrMariaDb() ? List.of("2") : List.of("1", "2"));
        assertThat(store(ORDER).queries().counts()).isEqualTo(Map.of("New", 8L));
    }

    @Test
    void theShippedFilesAreAllThatAStoreNeeds() throws IOException, SQLException {
        Path folder = Path.of(
                "src/main/resources/dev/detent/jdbc", kind.isMySqlOrMariaDb() ? "mysql" : MessageText.kebabCase(kind));
        try (Connection connection = database.connect();
                Stream<Path> files = Files.list(folder)) {
            connection.setAutoCommit(false);
            for (Path file : files.sorted().toList()) {
                for (String statement : Files.readString(file).split(";\\R")) {
                    connection.createStatement().execute(statement);
                }
            }
            connection.commit();
        }

        Wire wire = new Wire(database.pool());
        WorkflowEngine.builder(wire.source).build().close();

        var store = open(builder(draft(ORDER)).withoutWorkers().withoutMigration());

        assertThat(wire.commits).hasValue(0);
        assertThat(store.start("17").to()).isEqualTo("New");
    }

    @Test
    void aNewerSchemaIsRefused() {
        store(ORDER);
        database.execute("INSERT INTO detent_schema VALUES (3)");

        assertThatThrownBy(() -> store(ORDER))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("needs a newer Detent");
    }

    @Test
    void validatingCreatesNothingAndNamesTheFiles() {
        assertThatThrownBy(() -> builder(draft(ORDER)).withoutMigration().build())
                .isInstanceOf(StoreException.class)
                .hasMessageContainingAll("no tables", "V2__detent.sql");
        assertThatThrownBy(() -> database.rows("SELECT version FROM detent_schema"))
                .hasCauseInstanceOf(SQLException.class);
    }

    @Test
    void validatingFindsAMissingColumn() {
        store(ORDER).close();
        database.execute("ALTER TABLE detent_child DROP COLUMN ending");

        assertThatThrownBy(() -> builder(draft(ORDER)).withoutMigration().build())
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("ending");
    }

    @Test
    void idsThatDifferOnlyInCaseAccentsOrTrailingSpacesAreDistinctAndInOrder() {
        List<String> ids = List.of(
                "A",
                "a",
                "a ",
                "a  ",
                "e",
                "\u00e9",
                "\uff21",
                Character.toString(0x1F4E6),
                Character.toString(0x1F4E7).repeat(255));
        var store = store(ORDER);
        ids.forEach(store::start);

        assertThat(all(after -> store.queries().inState("New", 2, after)))
                .map(StoredInstance::id)
                .isEqualTo(ids);
        ids.forEach(key -> store.fireOnce("a", key, "poke"));
        assertThat(store.find("a").orElseThrow().data()).containsEntry("pokes", (long) ids.size());
    }
}
