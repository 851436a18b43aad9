package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the caller is told of a commit that reports an error is true. */
class FailedCommitTest extends OnPostgres {
    private WorkflowStore<String, String, Void> withAnOrder(HikariDataSource pool) {
        var store = open(builder(draft(ORDER), pool).withoutWorkers());
        store.start("17");
        return store;
    }

    /** Runs the statement in each of the next so many commits. A sequence counts them, as it survives a rollback. */
    private void inNextCommits(int count, String statement) {
        database.execute("""
                CREATE SEQUENCE commits;
                CREATE FUNCTION at_commit() RETURNS trigger LANGUAGE plpgsql AS $$
                BEGIN IF nextval('commits') <= %d THEN %s; END IF; RETURN NULL; END $$;
                CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON detent_history INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION at_commit()""".formatted(count, statement));
    }

    @Test
    void everyCallOnASerializablePoolSucceeds() {
        HikariDataSource pool = database.pool();
        pool.setMaximumPoolSize(16);
        pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
        var store = open(builder(draft(ORDER), pool).withoutWorkers());

        IntStream.range(0, 16).forEach(id -> store.start("" + id));
        // PostgreSQL scans a table that it knows to be small, so that writes to different ids conflict.
        database.execute("ANALYZE detent_instance");

        inThreads(16, id -> {
            IntStream.range(0, 40)
                    .forEach(n -> store.fireOnce("" + id, "k" + n, "poke").orThrow());
            return id;
        });

        assertThat(database.rows("SELECT revision FROM detent_instance")).containsOnly("40");
        assertThat(actions).hasValue(640);
    }

    @ParameterizedTest
    @ValueSource(strings = {"TRANSACTION_SERIALIZABLE", "TRANSACTION_REPEATABLE_READ"})
    void nodesStartTogetherAndServeAsyncCallsAndTasksAtAStrictIsolationLevel(String level) {
        var nodes = inThreads(3, node -> {
            HikariDataSource pool = database.pool();
            pool.setTransactionIsolation(level);
            return open(builder(draft(CHARGE), pool).outbox(message -> {}));
        });

        IntStream.range(0, 90)
                .mapToObj(n -> nodes.get(n % 3)
                        .async()
                        .start("" + n)
                        .thenCompose(started -> nodes.get((n + 1) % 3).async().send("" + n, "pay")))
                .toList()
                .forEach(CompletableFuture::join);

        await().until(() -> database.rows("SELECT id FROM detent_work").isEmpty());
        assertThat(nodes.get(0).queries().counts()).isEqualTo(Map.of("Paid", 90L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"serialization_failure", "deadlock_detected"})
    void aTransactionThatLosesToOthersIsWrittenAgain(String condition) {
        var store = withAnOrder(database.pool());
        inNextCommits(7, "RAISE " + condition);

        store.fire("17", "poke").orThrow();

        assertThat(triggers(store, "17")).containsExactly("(start)", "poke");
        assertThat(actions).hasValue(1);
    }

    @Test
    void aTransactionThatAlwaysLosesIsAConflict() {
        var store = withAnOrder(database.pool());
        inNextCommits(1_000, "RAISE serialization_failure");

        assertThatThrownBy(() -> store.fire("17", "poke")).isInstanceOf(ConflictException.class);
        assertThat(triggers(store, "17")).containsExactly("(start)");
    }

    @Test
    void aCommitThatTheDatabaseRejectsIsKnownToHaveFailed() {
        var store = withAnOrder(database.pool());
        inNextCommits(1_000, "RAISE check_violation");

        assertThatThrownBy(() -> store.fire("17", "poke")).isExactlyInstanceOf(StoreException.class);
        assertThat(database.rows("SELECT last_value FROM commits")).containsExactly("1");
    }

    @Test
    void anAsyncCommitStaysInDoubtWhenALockAndThenAnOutageHideItsResult() throws SQLException {
        Wire wire = new Wire(database.pool());
        var store = open(builder(draft(ORDER), wire.source).withoutWorkers());
        store.start("17");
        try (Connection other = database.connect()) {
            other.setAutoCommit(false);
            wire.nextCommits.add(real -> {
                real.commit();
                other.createStatement().execute("LOCK detent_instance");
                // The batch's four further attempts meet the lock. The write that would wait for it gets no connection.
                wire.connectionRequests.set(0);
                wire.maxConnectionRequests = 4;
                throw Wire.lost();
            });

            assertThatThrownBy(store.async().send("17", "cancel")::join)
                    .hasCauseInstanceOf(CommitUnknownException.class);
        }
        assertThat(triggers(store(ORDER), "17")).containsExactly("(start)", "cancel");
    }

    @Test
    void theDriverDoesNotTurnAFailedCommitIntoASilentRollback() {
        HikariDataSource pool = database.poolAt(database.url() + "&autosave=conservative");
        pool.setMaximumPoolSize(1);
        var store = withAnOrder(pool);
        // The session loses its prepared COMMIT, and the driver does not notice.
        database.execute("""
                CREATE FUNCTION forget() RETURNS trigger LANGUAGE plpgsql AS $$
                BEGIN EXECUTE 'DEALLOCATE ALL'; RETURN NULL; END $$;
                CREATE TRIGGER forget AFTER INSERT ON detent_history EXECUTE FUNCTION forget()""");

        store.fire("17", "poke").orThrow();

        assertThat(triggers(store(ORDER), "17")).containsExactly("(start)", "poke");
    }
}
