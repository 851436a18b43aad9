package dev.detent.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import dev.detent.StepFailedException;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.jdbc.AutoSave;
import org.springframework.aop.MethodBeforeAdvice;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.target.SingletonTargetSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Neither a caller nor a listener is told of a step whose transaction has been lost. */
class LostTransactionTest extends OnDoors {
    private static final String VISITS = "CREATE TABLE visit (door INTEGER PRIMARY KEY)";

    /** Has the database give the transaction up. On MySQL and MariaDB, a deadlock does what this rollback does. */
    private static void loseTransaction(TestDatabase.Kind kind, JdbcTemplate jdbc) {
        switch (kind) {
            case POSTGRESQL -> catchThrowable(() -> jdbc.update("INSERT INTO visit VALUES (1)"));
            case SQLITE -> catchThrowable(() -> jdbc.update("INSERT OR ROLLBACK INTO visit VALUES (1)"));
            case MYSQL, MARIADB -> jdbc.execute("ROLLBACK");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.detent.jdbc.TestDatabase#kinds")
    void aCaughtErrorThatEndsTheTransactionFailsTheCall(TestDatabase.Kind kind) {
        TestDatabase database = database(kind);
        database.execute(VISITS);
        HikariDataSource pool = database.pool();
        // No change of the mode then hides a connection that has gone back without its transaction.
        pool.setAutoCommit(false);
        JdbcTemplate jdbc = new JdbcTemplate(pool);

        application(pool).run(context -> {
            var doors = withADoor(context);
            Runnable open = () -> doors.fire("a", "open");
            Runnable openInTransaction = () -> transaction(context).executeWithoutResult(status -> open.run());
            Runnable lose = () -> {
                jdbc.update("INSERT INTO visit VALUES (1)");
                loseTransaction(kind, jdbc);
            };

            creak = lose;
            assertThatThrownBy(open::run).isInstanceOf(StepFailedException.class);
            assertThatThrownBy(openInTransaction::run).isInstanceOf(StoreException.class);
            creak = () -> beforeCommit(lose);
            assertThatThrownBy(open::run).isInstanceOf(StoreException.class);

            for (Runnable call : List.of(open, openInTransaction)) {
                creak = () -> {
                    lose.run();
                    throw new IllegalStateException("lost");
                };
                assertThatThrownBy(call::run).isInstanceOf(StepFailedException.class);
                transaction(context).executeWithoutResult(status -> {
                    jdbc.update("INSERT INTO visit VALUES (3)");
                    status.setRollbackOnly();
                });
            }

            assertThat(state(doors)).isEqualTo("Shut");
            assertThat(database.rows("SELECT door FROM visit")).isEmpty();
            assertThat(heard).isEmpty();
            creak = () -> jdbc.update("INSERT INTO visit VALUES (2)");
            doors.fire("a", "open").orThrow();
            assertThat(database.rows("SELECT door FROM visit")).containsExactly("2");
        });
    }

    @Test
    void aCallersTransactionThatPostgresWouldRollBackInSilenceThrows() {
        TestDatabase database = database(TestDatabase.Kind.POSTGRESQL);
        database.execute(VISITS + ";\nINSERT INTO visit VALUES (1)");
        DataSource pool = database.pool();

        application(pool).run(context -> {
            var doors = withADoor(context);

            assertThatThrownBy(() -> transaction(context).executeWithoutResult(status -> {
                        doors.fire("a", "slide").orThrow();
                        loseTransaction(database.kind(), new JdbcTemplate(pool));
                    }))
                    .isInstanceOf(StoreException.class);

            assertThat(state(doors)).isEqualTo("Shut");
        });
    }

    @Test
    void manyCallsInOneTransactionShareOneCheckOfItsCommit() {
        var uses = new AtomicInteger();
        var counting = new DelegatingDataSource(
                database(TestDatabase.Kind.POSTGRESQL).pool()) {
            @Override
            public Connection getConnection() throws SQLException {
                var proxy = new ProxyFactory(Connection.class, new SingletonTargetSource(super.getConnection()));
                proxy.addAdvice((MethodBeforeAdvice) (method, arguments, target) ->
                        uses.addAndGet(method.getName().equals("unwrap") ? 1 : 0));
                return (Connection) proxy.getProxy();
            }
        };

        application(counting).run(context -> {
            var doors = withADoor(context);
            List<Integer> usesAtCommit = new ArrayList<>();

            for (int calls : List.of(1, 5)) {
                transaction(context).executeWithoutResult(status -> {
                    IntStream.range(0, calls).forEach(call -> doors.start(calls + "/" + call));
                    uses.set(0);
                    TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                        @Override
                        public void afterCommit() {
                            usesAtCommit.add(uses.get());
                        }
                    });
                });
            }

            assertThat(usesAtCommit.get(1)).isPositive().isEqualTo(usesAtCommit.get(0));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theDriverDoesNotTurnAFailedCommitIntoASilentRollback(boolean isCallers) {
        TestDatabase database = database(TestDatabase.Kind.POSTGRESQL);
        HikariDataSource pool = database.poolAt(database.url() + "&autosave=conservative");
        pool.setMaximumPoolSize(1);
        JdbcTemplate jdbc = new JdbcTemplate(pool);

        application(pool).run(context -> {
            var doors = withADoor(context);
            // The session loses its prepared COMMIT, and the driver does not notice.
            creak = () -> beforeCommit(() -> jdbc.execute("DO $$ BEGIN EXECUTE 'DEALLOCATE ALL'; END $$"));

            assertThatThrownBy(
                            isCallers
                                    ? () -> transaction(context).execute(status -> doors.fire("a", "open"))
                                    : () -> doors.fire("a", "open"))
                    .isInstanceOf(isCallers ? TransactionSystemException.class : StoreException.class);

            assertThat(state(doors)).isEqualTo("Shut");
            try (Connection connection = pool.getConnection()) {
                assertThat(connection.unwrap(PGConnection.class).getAutosave()).isEqualTo(AutoSave.CONSERVATIVE);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCommitThatSqliteRefusesLeavesNothingToSeeAndNoLock(boolean isCallers) {
        TestDatabase database = database(TestDatabase.Kind.SQLITE);
        database.execute(
                VISITS + ";\nCREATE TABLE guest (door INTEGER REFERENCES visit DEFERRABLE INITIALLY DEFERRED)");
        DataSource pool = database.poolAt(database.url() + "&foreign_keys=on&transaction_mode=IMMEDIATE");

        application(pool).run(context -> {
            var doors = withADoor(context);
            creak = () -> new JdbcTemplate(pool).update("INSERT INTO guest VALUES (1)");

            Throwable failure = catchThrowable(
                    isCallers
                            ? () -> transaction(context).execute(status -> doors.fire("a", "open"))
                            : () -> doors.fire("a", "open"));

            assertThat(heard).isEmpty();
            assertThat(failure)
                    .isExactlyInstanceOf(isCallers ? TransactionSystemException.class : StoreException.class);
            assertThat(state(doors)).isEqualTo("Shut");
            assertThat(doors.fire("a", "slide").isApplied()).isTrue();
        });
    }

    /** A callback of a JPA entity runs at the same point, if the commit has to flush. */
    @Test
    void aCallThatIsRefusedInTheMiddleOfTheCommitDoesNotCommitOnSqlite() {
        TestDatabase database = database(TestDatabase.Kind.SQLITE);
        DataSource pool = database.pool();
        var manager = new JdbcTransactionManager(pool);

        application(pool, manager).run(context -> {
            var doors = withADoor(context);
            manager.addListener(new TransactionExecutionListener() {
                @Override
                public void beforeCommit(TransactionExecution transaction) {
                    doors.fire("a", "slide");
                }
            });

            assertThatThrownBy(() -> transaction(context).execute(status -> doors.start("b")))
                    .isInstanceOf(StoreException.class);

            assertThat(database.rows("SELECT id FROM detent_instance")).containsExactly("a");
        });
    }

    @Test
    void listenersWaitForTheStoresTransactionAndNotForOneOfAnotherManagerWithinIt() {
        var other = new TransactionTemplate(
                new JdbcTransactionManager(database(TestDatabase.Kind.SQLITE).pool()));

        application(database(TestDatabase.Kind.SQLITE).pool()).run(context -> {
            var doors = withADoor(context);

            for (boolean rollsBack : List.of(true, false)) {
                transaction(context).executeWithoutResult(status -> {
                    other.executeWithoutResult(inner -> doors.fire("a", "open").orThrow());
                    assertThat(heard).isEmpty();
                    if (rollsBack) {
                        status.setRollbackOnly();
                    }
                });
            }

            assertThat(heard).containsExactly("open");
        });
    }

    /** A transaction of each manager would leave out the connections of the data source. */
    @Test
    void aManagerOfAnotherDataSourceStopsTheStartUp() {
        DataSource pool = database(TestDatabase.Kind.SQLITE).pool();
        var ofAnother =
                new JdbcTransactionManager(database(TestDatabase.Kind.SQLITE).pool());
        var unsynchronized = new JdbcTransactionManager(pool);
        unsynchronized.setTransactionSynchronization(JdbcTransactionManager.SYNCHRONIZATION_NEVER);
        var wrapped = ProxyFactory.getProxy(PlatformTransactionManager.class, new SingletonTargetSource(ofAnother));

        assertThat(List.of(
                        application(pool, ofAnother),
                        application(pool, wrapped),
                        application(pool, unsynchronized),
                        application(new LazyConnectionDataSourceProxy(pool), new JdbcTransactionManager(pool))))
                .allSatisfy(application -> application.run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContaining("does not manage the data source")));
    }
}
