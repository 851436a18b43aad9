package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/** Connections that go silent, and a database that is down. */
class OutageTest extends OnPostgres {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @ParameterizedTest
    @ValueSource(strings = {"SELECT 1", "UPDATE 1"})
    void otherIdsGoOnWhileAReadOrAWriteWaitsOnASilentConnection(String answer) throws IOException {
        try (Relay relay = new Relay(database)) {
            var store = open(builder(draft(ORDER), database.poolAt(relay.url() + "&socketTimeout=3600"))
                    .withoutWorkers());
            store.start("17");
            store.start("18");
            relay.goSilentAt(answer);
            var silenced = store.async().send("17", "poke");
            await().until(relay::hasGoneSilent);

            assertThat(store.async().send("18", "poke")).succeedsWithin(PATIENCE);
            assertThat(silenced).isNotDone();
        }
    }

    @Test
    void aConnectionThatGoesSilentWithARowLockedTimesOutByDefault() throws IOException {
        try (Relay relay = new Relay(database)) {
            var store = open(builder(draft(ORDER), database.poolAt(relay.url())).withoutWorkers());
            store.start("17");
            relay.goSilentAt("UPDATE 1");

            assertThat(store.async().send("17", "poke")).succeedsWithin(PATIENCE);
            assertThat(relay.hasGoneSilent()).isTrue();
            assertThat(triggers(store, "17")).containsExactly("(start)", "poke");
            assertThat(actions).hasValue(1);
        }
    }

    @Test
    void aWriteThatFillsTheBuffersOfASilentConnectionTimesOut() throws IOException {
        try (Relay relay = new Relay(database)) {
            var store =
                    open(builder(draft(ORDER), database.poolAt(relay.url() + "&socketTimeout=3&sendBufferSize=16384"))
                            .withoutWorkers());
            store.start("17");
            relay.goSilentAt("lorem");

            assertThat(store.async().send("17", "write", Map.of("text", "lorem ".repeat(150_000))))
                    .succeedsWithin(PATIENCE);
            assertThat(relay.hasGoneSilent()).isTrue();
            assertThat(triggers(store, "17")).containsExactly("(start)", "write");
        }
    }

    @Test
    void aReadInTheApplicationsTransactionKeepsItsTimeOuts() throws SQLException {
        try (Connection own = database.connect();
                Connection other = database.connect()) {
            var store = open(builder(draft(ORDER), new SingleConnectionDataSource(own, true))
                    .withoutWorkers());
            store.start("17");
            own.createStatement().execute("BEGIN");
            other.createStatement().execute("BEGIN; LOCK detent_instance");
            var found = CompletableFuture.supplyAsync(() -> state(store, "17"));
            await().until(() -> sessionsThatWaitForALock() == 1);

            int timeout = own.getNetworkTimeout();
            other.createStatement().execute("COMMIT");

            assertThat(found).succeedsWithin(PATIENCE).isEqualTo("New");
            assertThat(timeout).isZero();
        }
    }

    private int sessionsThatWaitForALock() {
        return database.rows("SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
                        + " AND application_name = current_setting('application_name')")
                .size();
    }

    @Test
    void aBlockingCallGetsPastTheLocksOfItsOwnSilentConnection() throws IOException {
        try (Relay relay = new Relay(database)) {
            var store = open(builder(draft(ORDER), database.poolAt(relay.url() + "&socketTimeout=2"))
                    .withoutWorkers());
            store.start("17");
            relay.goSilentAt("UPDATE 1");

            store.fire("17", "poke").orThrow();

            assertThat(relay.hasGoneSilent()).isTrue();
            assertThat(triggers(store, "17")).containsExactly("(start)", "poke");
        }
    }

    @Test
    void aWaitForALockOutlastsTheRetriesOfALostConnection() throws SQLException {
        Wire wire = new Wire(database.pool());
        var store = open(builder(draft(ORDER), wire.source).withoutWorkers());
        store.start("17");
        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            store.within(connection).fire("17", "poke");
            wire.connectionRequests.set(0);
            var waiting = CompletableFuture.supplyAsync(() -> store.fire("17", "pay"));

            // The write gives up its wait and tries again, more often than a lost connection is tried.
            await().until(() -> wire.connectionRequests.get() > 20);
            assertThat(waiting).isNotDone();
            assertThat(sessionsThatWaitForALock())
                    .as("no abandoned session still waits")
                    .isLessThanOrEqualTo(1);
            connection.commit();
            assertThat(waiting).succeedsWithin(PATIENCE);
        }
        assertThat(triggers(store, "17")).containsExactly("(start)", "poke", "pay");
    }

    @ParameterizedTest
    @CsvSource({"0, true, 15000", "0, false, 15000", "70, true, 70000"})
    void theTimeOutIsADefaultAndTheConnectionGoesBackAsItCame(int own, boolean autoCommit, int used)
            throws SQLException {
        try (Connection connection = DriverManager.getConnection(database.url() + "&socketTimeout=" + own)) {
            connection.setAutoCommit(autoCommit);
            Wire wire = new Wire(new SingleConnectionDataSource(connection, true));
            var store = open(builder(draft(ORDER), wire.source).withoutWorkers());
            List<Integer> timeouts = new CopyOnWriteArrayList<>();
            wire.nextCommits.add(real -> {
                timeouts.add(real.getNetworkTimeout());
                real.commit();
            });
            store.start("17");
            store.find("17");

            assertThat(timeouts).containsExactly(used);
            assertThat(connection.getNetworkTimeout()).isEqualTo(own * 1_000);
            assertThat(connection.getAutoCommit()).isEqualTo(autoCommit);
            assertThat(connection.unwrap(PGConnection.class).getPrepareThreshold())
                    .isPositive();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCallFailsAfterOneTimeOutOfAPoolThatAProxyAsksLate(boolean isTransactionAware) throws IOException {
        Relay relay = new Relay(database);
        HikariDataSource pool = database.poolAt(relay.url());
        pool.setConnectionTimeout(2_000);
        Wire wire = new Wire(pool);
        DataSource proxy = isTransactionAware
                ? new TransactionAwareDataSourceProxy(wire.source)
                : new LazyConnectionDataSourceProxy(wire.source);
        WorkflowStore<String, String, Void> store;
        try (relay) {
            store = open(builder(draft(ORDER), proxy).withoutWorkers());
            store.start("17");
        }
        pool.getHikariPoolMXBean().softEvictConnections();
        wire.connectionRequests.set(0);

        assertThatThrownBy(() -> store.fire("17", "pay")).hasMessageContaining("timed out");
        assertThat(wire.connectionRequests).hasValue(1);
    }

    @Test
    void aCallFailsAfterOneTimeOutOfThePool() throws IOException {
        Relay relay = new Relay(database);
        HikariDataSource pool = database.poolAt(relay.url());
        pool.setConnectionTimeout(2_000);
        Wire wire = new Wire(pool);
        WorkflowStore<String, String, Void> store;
        try (relay) {
            store = open(builder(draft(ORDER), wire.source).withoutWorkers().executor(Runnable::run));
            store.start("17");
        }
        pool.getHikariPoolMXBean().softEvictConnections();

        for (ThrowingCallable call :
                List.<ThrowingCallable>of(() -> store.fire("17", "pay"), () -> store.purge(Duration.ZERO))) {
            wire.connectionRequests.set(0);
            assertThatThrownBy(call).hasMessageContaining("timed out");
            assertThat(wire.connectionRequests).hasValue(1);
        }

        // Three calls for each id queue up while the first call waits for a connection. A closed pool then refuses at
        // once, so that the wait does not last until another thread takes the queue over.
        pool.close();
        wire.connectionRequests.set(0);
        wire.connectionsWaitFor = new CompletableFuture<>();
        var replies = IntStream.range(0, 1_800)
                .mapToObj(n -> store.async().send("" + n % 600, "poke"))
                .toList();
        wire.connectionsWaitFor.complete(null);
        await().until(() -> replies.stream().allMatch(CompletableFuture::isCompletedExceptionally));
        assertThat(wire.connectionRequests).hasValue(1);
        await().until(() -> store.async().size() == 0);
    }
}
