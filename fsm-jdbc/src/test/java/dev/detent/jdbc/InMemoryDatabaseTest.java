package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.dsl.Workflows;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InMemoryDatabaseTest {
    @ParameterizedTest
    @ValueSource(
            strings = {":memory:", "", "file::memory:?cache=shared", "file:orders?mode=memory", "file:/orders?vfs=memdb"
            })
    void aDatabaseThatEndsWithItsConnectionsIsRefused(String name) {
        var workflow = Workflows.parse("states: {A: {final: true}}").compile();
        try (var pool = TestDatabase.pool("jdbc:sqlite:" + name)) {
            assertThatThrownBy(
                            () -> WorkflowStore.builder(workflow, pool).build().close())
                    .isInstanceOf(StoreException.class)
                    .hasMessageContainingAll("in memory", "jdbc:sqlite:orders.db");
        }
    }
}
