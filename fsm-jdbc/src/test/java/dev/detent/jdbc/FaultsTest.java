package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest extends OnEachDatabase {
    private Wire wire;
    private WorkflowStore<String, String, Void> store;

    @BeforeEach
    void startAnOrder() {
        wire = new Wire(database.pool());
        store = open(builder(draft(ORDER), wire.source).withoutWorkers());
        store.start("17");
    }

    private static void commitAndFail(Connection real) throws SQLException {
        real.commit();
        throw Wire.lost();
    }

    private void assertPokedOnce() {
        assertThat(triggers(store, "17")).containsExactly("(start)", "poke");
        assertThat(actions).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitThatHoldsButReportsAnErrorIsAppliedOnce(boolean async) {
        wire.nextCommits.add(FaultsTest::commitAndFail);

        assertThat((async ? store.async().send("17", "poke").join() : store.fire("17", "poke")).isApplied())
                .isTrue();
        assertPokedOnce();
        assertThat(heard).containsExactly("poke, now New");
    }

    @Test
    void suchACommitIsRecognisedAfterAnotherNodeHasGoneOn() {
        wire.nextCommits.add(FaultsTest::commitAndFail);
        assertThat(store.start("18").to()).isEqualTo("New");

        var other = store(ORDER);
        wire.nextCommits.add(real -> {
            real.commit();
            other.fire("17", "cancel");
            throw Wire.lost();
        });
        assertThat(store.fire("17", "poke").isApplied()).isTrue();
        assertThat(triggers(store, "17")).containsExactly("(start)", "poke", "cancel");
    }

    @Test
    void aConnectionThatDropsBeforeTheCommitIsReplaced() {
        HikariDataSource pool = database.pool();
        Wire dropping = new Wire(pool);
        var node = open(builder(draft(ORDER), dropping.source).withoutWorkers());
        dropping.nextCommits.add(real -> {
            if (kind == TestDatabase.Kind.POSTGRESQL) {
                real.createStatement().execute("SELECT pg_terminate_backend(pg_backend_pid())");
            }
            real.unwrap(Connection.class).close();
            pool.evictConnection(real);
            real.commit();
        });

        assertThat(node.fire("17", "poke").isApplied()).isTrue();
        assertThat(dropping.nextCommits).isEmpty();
        assertPokedOnce();
    }

    @Test
    void aCommitThatCannotBeLookedIntoIsReportedAsUnknownAndItsKeySettlesIt() {
        wire.nextCommits.add(real -> {
            wire.down = true;
            commitAndFail(real);
        });

        assertThatThrownBy(() -> store.fireOnce("17", "k", "poke")).isInstanceOf(CommitUnknownException.class);
        wire.down = false;
        assertThat(store.fireOnce("17", "k", "poke").isApplied()).isTrue();
        assertPokedOnce();
    }

    @Test
    void aLockWhoseCommitReportsAnErrorIsRecognised() {
        wire.skipsLocks = false;
        wire.nextCommits.add(FaultsTest::commitAndFail);

        assertThat(store.fire("17", "poke").isApplied()).isTrue();

        assertPokedOnce();
    }

    @Test
    void aLockThatAnOutageLeavesBehindIsKnownToHaveTakenNoStepAndDelaysNoLaterCall() {
        wire.skipsLocks = false;
        wire.nextCommits.add(real -> {
            wire.down = true;
            commitAndFail(real);
        });

        assertThatThrownBy(() -> store.fire("17", "poke")).isExactlyInstanceOf(StoreException.class);

        wire.down = false;
        assertThat(store.fire("17", "cancel").isApplied()).isTrue();
        assertThat(actions).hasValue(0);
        assertThat(database.rows("SELECT id FROM detent_lock")).isEmpty();
    }

    @Test
    void callsFailDuringAnOutageAndWorkersOutliveIt() {
        List<String> delivered = new CopyOnWriteArrayList<>();
        open(builder(draft(ORDER), wire.source).outbox(message -> delivered.add(message.name())));
        wire.down = true;
        store(ORDER).fire("17", "pay");

        assertThatThrownBy(() -> store.fire("17", "poke")).isExactlyInstanceOf(StoreException.class);
        assertThatThrownBy(store.async().send("17", "poke")::join).hasCauseExactlyInstanceOf(StoreException.class);
        wire.down = false;
        await().untilAsserted(() -> assertThat(delivered).containsExactly("paid", "booked"));
    }

    @Test
    void aBeginThatFindsSqliteBusyLeavesNoHalfOfAStep() {
        Assumptions.assumeTrue(kind == TestDatabase.Kind.SQLITE);
        String impatient = database.url().replace("30000", "1") + "&transaction_mode=IMMEDIATE";

        List<Integer> acknowledged = inThreads(3, node -> {
            try (var pool = TestDatabase.pool(impatient);
                    var store = Awaitility.await()
                            .ignoreExceptions()
                            .until(
                                    () -> builder(draft(ORDER), pool)
                                            .withoutWorkers()
                                            .build(),
                                    Objects::nonNull)) {
                IntStream.range(0, 30)
                        .forEach(i -> Awaitility.await()
                                .pollInSameThread()
                                .pollInterval(Duration.ofMillis(1))
                                .ignoreExceptionsInstanceOf(StoreException.class)
                                .until(() -> store.fireOnce("17", node + "/" + i, "poke")
                                        .isApplied()));
                return 30;
            }
        });

        assertThat(acknowledged).containsOnly(30);
        assertThat(store(ORDER).find("17").orElseThrow().data()).containsEntry("pokes", 90L);
        assertThat(triggers(store(ORDER), "17")).hasSize(91);
    }
}
