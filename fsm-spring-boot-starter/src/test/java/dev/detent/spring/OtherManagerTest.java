package dev.detent.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.TestDatabase;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The transaction of another resource, such as a second database or a broker, is never taken for the store's. */
class OtherManagerTest extends OnDoors {
    private TransactionTemplate otherTransaction() {
        return new TransactionTemplate(
                new JdbcTransactionManager(database(TestDatabase.Kind.SQLITE).pool()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCallInTheOtherTransactionAloneCommitsByItself(boolean autoCommit) {
        TestDatabase database = database(TestDatabase.Kind.POSTGRESQL);
        HikariDataSource pool = database.pool();
        pool.setAutoCommit(autoCommit);

        application(pool).run(context -> {
            var doors = withADoor(context);

            otherTransaction().executeWithoutResult(status -> {
                doors.start("b");
                assertThat(state(doors)).isEqualTo("Shut");
                doors.fire("a", "open").orThrow();
                assertThat(state(doors)).isEqualTo("Open");
                status.setRollbackOnly();
            });

            assertThat(database.rows("SELECT revision FROM detent_instance ORDER BY id"))
                    .containsExactly("1", "0");
            assertThat(heard).containsExactly("open");
            assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
        });
    }

    @Test
    void onlyTheStoresTransactionSaysWhetherACallMayWrite() {
        TestDatabase database = database(TestDatabase.Kind.SQLITE);

        application(database.pool()).run(context -> {
            var doors = withADoor(context);
            TransactionTemplate otherReadOnly = otherTransaction();
            otherReadOnly.setReadOnly(true);
            TransactionTemplate readOnly = transaction(context);
            readOnly.setReadOnly(true);

            transaction(context).execute(status -> otherReadOnly.execute(inner -> doors.start("b")));
            assertThatThrownBy(
                            () -> readOnly.execute(status -> otherTransaction().execute(inner -> doors.start("c"))))
                    .hasMessageContaining("read-only transaction");

            assertThat(database.rows("SELECT id FROM detent_instance ORDER BY id"))
                    .containsExactly("a", "b");
        });
    }

    @Test
    void theCommitIsGuardedAlthoughTheCallWasMadeInTheOtherTransaction() {
        DataSource pool = database(TestDatabase.Kind.POSTGRESQL).pool();

        application(pool).run(context -> {
            var doors = withADoor(context);

            assertThatThrownBy(() -> transaction(context).executeWithoutResult(status -> {
                        otherTransaction().execute(inner -> doors.fire("a", "slide"));
                        catchThrowable(() -> new JdbcTemplate(pool).execute("SELECT 1 / 0"));
                    }))
                    .isInstanceOf(StoreException.class);

            assertThat(state(doors)).isEqualTo("Shut");
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRESQL"})
    void aCallAfterTheOtherTransactionJoinsTheStoresThatIsStillOpen(TestDatabase.Kind kind) {
        TestDatabase database = database(kind);

        application(database.pool()).run(context -> {
            var doors = withADoor(context);

            transaction(context).executeWithoutResult(status -> {
                doors.start("b");
                otherTransaction()
                        .execute(inner -> afterCompletion(() -> {
                            doors.start("c");
                            return doors.fire("a", "open").orThrow();
                        }))
                        .join();
                status.setRollbackOnly();
            });

            assertThat(database.rows("SELECT id FROM detent_instance")).containsExactly("a");
            assertThat(state(doors)).isEqualTo("Shut");
        });
    }

    @Test
    void theOtherTransactionDoesNotHideThatTheStoresHasCommitted() {
        HikariDataSource pool = database(TestDatabase.Kind.POSTGRESQL).pool();
        // No change of the mode then commits by chance what was written too late.
        pool.setAutoCommit(false);

        application(pool).run(context -> {
            var doors = withADoor(context);
            var late = new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    otherTransaction().execute(inner -> doors.fire("a", "open"));
                }
            };

            assertThatThrownBy(() -> transaction(context)
                            .executeWithoutResult(
                                    status -> TransactionSynchronizationManager.registerSynchronization(late)))
                    .isInstanceOf(StoreException.class);
        });
    }
}
