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
import org.junit.jupiter.api.Test;

class SchemaTest extends OnEachDatabase {
    @Test
    void nodesThatStartTogetherCreateItOnce() {
        inThreads(8, node -> store(ORDER).start("" + node));

        assertThat(database.rows("SELECT version FROM detent_schema ORDER BY 1"))
                .containsExactly("1", "2");
        assertThat(store(ORDER).queries().counts()).isEqualTo(Map.of("New", 8L));
    }

    @Test
    void theShippedFilesAreAllThatAStoreNeeds() throws IOException, SQLException {
        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            for (String file : List.of("V1__detent.sql", "V2__detent.sql")) {
                for (String statement : Files.readString(
                                Path.of("src/main/resources/dev/detent/jdbc", MessageText.kebabCase(kind), file))
                        .split(";\\R")) {
                    connection.createStatement().execute(statement);
                }
            }
            connection.commit();
        }
        Wire wire = new Wire(database.pool());
        WorkflowEngine.builder(wire.source).build().close();

        var store = open(builder(draft(ORDER)).withoutWorkers());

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
}
