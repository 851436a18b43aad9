package dev.detent.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.TestDatabase;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.TransactionTimedOutException;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Which time-outs a step has in a Spring transaction. */
class TransactionTimeoutsTest extends OnDoors {
    /** Returns the network time-out and the idle time-out of the thread's connection. */
    private static String timeouts(TestDatabase.Kind kind, DataSource pool) {
        JdbcTemplate jdbc = new JdbcTemplate(pool);
        return jdbc.execute(Connection::getNetworkTimeout) + " "
                + jdbc.queryForObject(
                        kind.isMySqlOrMariaDb() ? "SELECT @@wait_timeout" : "SHOW idle_in_transaction_session_timeout",
                        String.class);
    }

    static Stream<TestDatabase.Kind> servers() {
        return TestDatabase.kinds().filter(kind -> kind != TestDatabase.Kind.SQLITE);
    }

    @ParameterizedTest
    @MethodSource("servers")
    void aStepsOwnTransactionHasTheStoresTimeOutsFromTheEndOfItsActionsToItsCommit(TestDatabase.Kind kind) {
        DataSource pool = database(kind).pool();
        String original = timeouts(kind, pool);
        List<String> seen = new ArrayList<>();

        application(pool).withPropertyValues("detent.workers.lease=7s").run(context -> {
            creak = () -> {
                seen.add(timeouts(kind, pool));
                beforeCommit(() -> seen.add(timeouts(kind, pool)));
                afterCompletion(() -> seen.add(timeouts(kind, pool)));
            };

            withADoor(context).fire("a", "open").orThrow();
        });

        assertThat(seen).containsExactly(original, kind.isMySqlOrMariaDb() ? "15000 7" : "15000 7s", original);
    }

    @Test
    void aConnectionThatHibernateGivesBackAtTheCommitHasItsOwnTimeOutsAgain() {
        TestDatabase.Kind kind = TestDatabase.Kind.MARIADB;
        DataSource pool = database(kind).pool();
        String original = timeouts(kind, pool);
        var entities = new LocalContainerEntityManagerFactoryBean();
        entities.setDataSource(pool);
        entities.setPackagesToScan("dev.detent.spring.test");
        entities.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
        entities.setJpaPropertyMap(
                Map.of("hibernate.connection.handling_mode", "DELAYED_ACQUISITION_AND_RELEASE_AFTER_TRANSACTION"));
        entities.afterPropertiesSet();

        try (var factory = entities.getObject()) {
            application(pool, new JpaTransactionManager(factory)).run(context -> {
                withADoor(context).fire("a", "open").orThrow();

                assertThat(timeouts(kind, pool)).isEqualTo(original);
            });
        }
    }

    @Test
    void aNodeThatPausesBeforeItsCommitLosesTheInstancesRow() {
        TestDatabase database = database(TestDatabase.Kind.POSTGRESQL);

        application(database.pool())
                .withPropertyValues("detent.workers.lease=5s")
                .run(context -> {
                    var doors = withADoor(context);
                    var isFreed = new AtomicBoolean();
                    creak = () -> beforeCommit(() -> {
                        await().until(() -> !database.rows("SELECT id FROM detent_instance FOR UPDATE SKIP LOCKED")
                                .isEmpty());
                        isFreed.set(true);
                    });

                    assertThatThrownBy(() -> doors.fire("a", "open")).isExactlyInstanceOf(StoreException.class);

                    assertThat(isFreed).isTrue();
                    assertThat(doors.fire("a", "slide").isApplied()).isTrue();
                });
    }

    @Test
    void theTimeOutOfTheCallersTransactionEndsAWaitForALockedRow() {
        TestDatabase database = database(TestDatabase.Kind.POSTGRESQL);

        application(database.pool()).run(context -> {
            var doors = withADoor(context);
            var transaction = transaction(context);
            transaction.setTimeout(2);

            try (Connection other = database.connect()) {
                other.setAutoCommit(false);
                other.createStatement().execute("SELECT 1 FROM detent_instance FOR UPDATE");

                assertThatThrownBy(() -> transaction.execute(status -> doors.fire("a", "open")))
                        .isInstanceOf(StoreException.class);
            }
            assertThat(state(doors)).isEqualTo("Shut");
        });
    }

    @Test
    void theTimeOutOfTheCallersTransactionEndsAWaitForAnotherNodesAction() {
        TestDatabase database = database(TestDatabase.Kind.POSTGRESQL);
        DataSource pool = database.pool();

        application(pool).run(context -> {
            var doors = withADoor(context);
            database.execute("INSERT INTO detent_lock VALUES ('door', 'a', 1, " + Long.MAX_VALUE + ")");

            assertThatThrownBy(() -> transaction(context).execute(status -> {
                        ((ConnectionHolder) TransactionSynchronizationManager.getResource(pool))
                                .setTimeoutInMillis(300);
                        return doors.fire("a", "open");
                    }))
                    .isInstanceOf(TransactionTimedOutException.class);
        });
    }
}
