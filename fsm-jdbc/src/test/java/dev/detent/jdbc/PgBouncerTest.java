package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** In transaction mode, clients take turns on the server's sessions, and so on the statements prepared there. */
class PgBouncerTest extends OnPostgres {
    private PgBouncer bouncer;
    private HikariDataSource pool;

    @BeforeEach
    void startPgBouncer(@TempDir Path folder) throws IOException {
        bouncer = new PgBouncer(database, folder);
        pool = database.poolAt(bouncer.url());
    }

    @AfterEach
    void stopPgBouncer() {
        if (bouncer != null) {
            bouncer.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyEventIsAcknowledgedAndStored(boolean autoCommit) {
        pool.setAutoCommit(autoCommit);
        var store = open(builder(draft(ORDER), pool).withoutWorkers());
        IntStream.range(0, 8).forEach(id -> store(ORDER).start("" + id));

        List<Long> acknowledged = inThreads(
                8,
                id -> IntStream.range(0, 50)
                        .filter(n -> catchThrowable(() ->
                                        store.fireOnce("" + id, "k" + n, "poke").orThrow())
                                == null)
                        .count());

        assertThat(database.rows("SELECT revision FROM detent_instance ORDER BY id"))
                .map(Long::valueOf)
                .isEqualTo(acknowledged)
                .containsOnly(50L);
    }

    @Test
    void nodesCreateTheSchemaAndServeAsyncCallsTimersTasksAndMessages() {
        Set<String> delivered = ConcurrentHashMap.newKeySet();
        var nodes = inThreads(
                3,
                node -> open(builder(draft(CHARGE), database.poolAt(bouncer.url()))
                        .outbox(message -> delivered.add(message.id()))));

        IntStream.range(0, 60)
                .mapToObj(n -> nodes.get(n % 3)
                        .async()
                        .start("" + n)
                        .thenCompose(started -> n < 40
                                ? nodes.get((n + 1) % 3).async().send("" + n, "pay")
                                : CompletableFuture.completedFuture(null)))
                .toList()
                .forEach(CompletableFuture::join);
        await().until(() ->
                delivered.size() == 40 && nodes.get(0).queries().counts().equals(Map.of("Paid", 40L, "New", 20L)));
        clock.advance(Duration.ofMinutes(30));

        await().until(() -> database.rows("SELECT id FROM detent_work").isEmpty());
        assertThat(nodes.get(1).queries().counts()).isEqualTo(Map.of("Paid", 40L, "Canceled", 20L));
        assertThat(nodes.get(2).purge(Duration.ZERO)).isEqualTo(60);
        nodes.forEach(WorkflowStore::close);
    }

    @Test
    void aCommitIsNotTakenForAnotherClientsRollback() throws SQLException {
        // The driver gives a connection's first COMMIT or ROLLBACK the name S_1, on whichever session it then has.
        pool.setMaximumPoolSize(1);
        try (Connection own = pool.getConnection()) {
            own.setAutoCommit(false);
            own.createStatement().execute("SELECT 1");
            own.commit();
        }
        try (Connection other = database.poolAt(bouncer.url()).getConnection()) {
            other.setAutoCommit(false);
            other.createStatement().execute("DEALLOCATE ALL");
            other.rollback();
        }
        store(ORDER).start("17");

        open(builder(draft(ORDER), pool).withoutWorkers()).fire("17", "pay").orThrow();

        assertThat(state(store(ORDER), "17")).isEqualTo("Paid");
    }

    @Test
    void aNegativeThresholdIsRefusedAlsoWhenItsFirstNameIsTaken() throws SQLException {
        try (Connection other = pool.getConnection()) {
            other.createStatement().execute("PREPARE \"S_1\" AS SELECT 1");
        }

        var source = new DriverManagerDataSource(bouncer.url() + "&prepareThreshold=-1");

        assertThatThrownBy(() -> open(builder(draft(ORDER), source))).hasMessageContaining("prepareThreshold=0");
    }

    @Test
    void stepsInTheCallersTransactionsFollowItsCommitsAndRollbacks() {
        var store = store(ORDER);
        TransactionTemplate spring = new TransactionTemplate(new DataSourceTransactionManager(pool));

        inThreads(6, id -> {
            store.start("" + id);
            IntStream.range(0, 20)
                    .forEach(n -> spring.executeWithoutResult(status -> {
                        store.within(DataSourceUtils.getConnection(pool)).fire("" + id, "poke");
                        if ((n + id) % 2 == 0) {
                            status.setRollbackOnly();
                        }
                    }));
            return id;
        });

        assertThat(database.rows("SELECT revision FROM detent_instance")).containsOnly("10");
    }
}
