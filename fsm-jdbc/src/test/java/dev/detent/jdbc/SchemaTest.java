package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.internal.diagnostic.MessageText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SchemaTest extends OnEachDatabase {
    @Test
    void nodesThatStartTogetherCreateItOnce() {
        inThreads(8, node -> store(ORDER).start("" + node));

        assertThat(database.rows("SELECT version FROM detent_schema")).containsExactly("1");
        assertThat(store(ORDER).queries().counts()).isEqualTo(Map.of("New", 8L));
    }

    @Test
    void theShippedFileIsAllThatAStoreNeeds() throws IOException {
        database.execute(Files.readString(
                Path.of("src/main/resources/dev/detent/jdbc", MessageText.kebabCase(kind), "V1__detent.sql")));
        Wire wire = new Wire(database.pool());
        var store = open(builder(draft(ORDER), wire.source).withoutWorkers());

        assertThat(wire.commits).hasValue(0);
        assertThat(store.start("17").to()).isEqualTo("New");
    }

    @Test
    void aNewerSchemaIsRefused() {
        store(ORDER);
        database.execute("INSERT INTO detent_schema VALUES (2)");

        assertThatThrownBy(() -> store(ORDER))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("needs a newer Detent");
    }
}
