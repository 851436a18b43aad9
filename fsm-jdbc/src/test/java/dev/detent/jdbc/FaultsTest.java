package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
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
}
