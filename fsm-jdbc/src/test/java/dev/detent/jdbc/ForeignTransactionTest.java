package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A data source may hand the store a connection that is in a transaction of the application. */
class ForeignTransactionTest extends OnEachDatabase {
    private static final String PAYMENT = "INSERT INTO payments VALUES ('17')";

    private HikariDataSource pool;
    private DataSource proxy;
    private TransactionTemplate spring;

    @BeforeEach
    void createPayments() {
        database.execute("CREATE TABLE payments (id TEXT)");
        pool = database.pool();
        proxy = new TransactionAwareDataSourceProxy(pool);
        spring = new TransactionTemplate(new DataSourceTransactionManager(pool));
    }

    private WorkflowStore<String, String, Void> storeOn(DataSource source) {
        return open(builder(draft(ORDER), source).withoutWorkers().outbox(message -> {}));
    }

    private List<String> payments() {
        return database.rows("SELECT id FROM payments");
    }

    private static void assertReads(WorkflowStore<String, String, Void> store) {
        assertThat(state(store, "17")).isEqualTo("New");
        assertThat(store.options("17")).isNotEmpty();
        assertThat(store.queries().counts()).containsEntry("New", 1L);
        assertThat(store.queries().inState("New", 10, null).items()).hasSize(1);
        assertThat(store.queries().parked(10, null).items()).isEmpty();
        assertThat(triggers(store, "17")).containsExactly("(start)");
    }

    private static void assertRefused(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(StoreException.class).hasMessageContaining("within(connection)");
    }

    private void assertRefusesWrites(WorkflowStore<String, String, Void> store) {
        assertRefused(() -> store.start("18"));
        assertRefused(() -> store.fire("17", "pay"));
        assertRefused(() -> store.advance("17"));
        assertRefused(() -> store.retryParked("17"));
        assertRefused(() -> store.purge(Duration.ZERO));
        assertThat(actions).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readsAndBuildLeaveSpringsTransactionToRollBack(boolean autoCommit) {
        pool.setAutoCommit(autoCommit);
        var store = storeOn(proxy);
        store.start("17");

        spring.executeWithoutResult(status -> {
            new JdbcTemplate(proxy).update(PAYMENT);
            assertReads(store);
            storeOn(proxy).close();
            status.setRollbackOnly();
        });

        assertThat(payments()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void writesAreRefusedBeforeAnyActionAndSpringsTransactionGoesOn(boolean autoCommit) {
        pool.setAutoCommit(autoCommit);
        var store = storeOn(proxy);
        store.start("17");
        store.start("done");
        store.fire("done", "cancel");

        spring.executeWithoutResult(status -> {
            assertRefusesWrites(store);
            new JdbcTemplate(proxy).update(PAYMENT);
            assertRefusesWrites(store);
            store.within(DataSourceUtils.getConnection(proxy)).fire("17", "pay");
            assertRefused(store::runDueWork);
            assertThat(payments()).isEmpty();
        });

        assertThat(payments()).containsExactly("17");
        assertThat(store.queries().counts()).isEqualTo(Map.of("Paid", 1L, "Canceled", 1L));
    }

    @Test
    void springsTransactionIsRecognisedBehindALazyProxy() {
        DataSource lazy = new LazyConnectionDataSourceProxy(pool);
        DataSource aware = new TransactionAwareDataSourceProxy(lazy);
        var store = storeOn(aware);
        store.start("17");

        new TransactionTemplate(new DataSourceTransactionManager(lazy)).executeWithoutResult(status -> {
            assertRefused(() -> store.fire("17", "pay"));
            new JdbcTemplate(aware).update(PAYMENT);
            assertReads(store);
            status.setRollbackOnly();
        });

        assertThat(payments()).isEmpty();
        assertThat(store.fire("17", "pay").isApplied()).isTrue();
    }

    @Test
    void theSchemaIsNotCreatedInSpringsTransaction() {
        spring.executeWithoutResult(status -> {
            new JdbcTemplate(proxy).update(PAYMENT);
            assertThatThrownBy(() -> storeOn(proxy)).hasMessageContaining("a transaction that the store did not begin");
            status.setRollbackOnly();
        });

        assertThat(payments()).isEmpty();
    }

    @Test
    void asyncCallsAndAStoreOnThePoolItselfCommitOnlyTheirOwnSteps() {
        pool.setAutoCommit(false);
        var onProxy = storeOn(proxy);
        var onPool = storeOn(pool);

        spring.executeWithoutResult(status -> {
            onProxy.async().start("17").join();
            onPool.fire("17", "pay");
            new JdbcTemplate(proxy).update(PAYMENT);
            assertThat(onProxy.async().states("17").join()).containsExactly("Paid");
            status.setRollbackOnly();
        });

        assertThat(payments()).isEmpty();
        assertThat(state(onProxy, "17")).isEqualTo("Paid");
    }

    @ParameterizedTest
    @ValueSource(strings = {PAYMENT, "SELECT id FROM payments", "BEGIN"})
    void aTransactionThatNoFrameworkKnowsOfIsLeftAlone(String first) throws SQLException {
        try (Connection connection = database.connect()) {
            var store = storeOn(new SingleConnectionDataSource(connection, true));
            store.start("17");
            connection.setAutoCommit(first.equals("BEGIN"));
            connection.createStatement().execute(first);

            assertReads(store);
            assertRefusesWrites(store);
            connection.createStatement().execute(PAYMENT);
            assertThat(payments()).isEmpty();
        }
    }

    @Test
    void aPoolWithAutoCommitOffWorksThoughItsOwnSetUpBeginsATransaction() {
        pool.setAutoCommit(false);
        pool.setConnectionInitSql("SELECT 1");
        var store = storeOn(pool);
        store.start("17");
        assertReads(store);
        store(ORDER).fire("17", "poke");
        pool.getHikariPoolMXBean().softEvictConnections();
        store.fire("17", "pay");
        store.async().send("17", "ship").join();
        store.runDueWork();

        assertThat(triggers(store(ORDER), "17")).containsExactly("(start)", "poke", "pay", "ship");
        assertThat(store.purge(Duration.ZERO)).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT count(*) FROM payments", "CREATE TEMP TABLE scratch (id TEXT)"})
    void aPoolWithAutoCommitOffWorksThoughItsOwnSetUpTouchesATable(String setUp) {
        assumeFalse(
                kind.isMySqlOrMariaDb(),
                "these servers do not tell a transaction that has read from one that has written");
        pool.setAutoCommit(false);
        pool.setConnectionInitSql(setUp);
        pool.setConnectionTestQuery("SELECT 1 FROM payments");
        var store = storeOn(pool);
        store.start("17");
        pool.getHikariPoolMXBean().softEvictConnections();
        store.fire("17", "pay");
        pool.getHikariPoolMXBean().softEvictConnections();
        storeOn(new LazyConnectionDataSourceProxy(pool))
                .async()
                .send("17", "ship")
                .join();

        assertThat(triggers(store(ORDER), "17")).containsExactly("(start)", "pay", "ship");
    }

    @Test
    void writesThatAnEarlierBorrowerLeftInThePoolAreNotCommitted() throws SQLException {
        pool.setAutoCommit(false);
        pool.setMaximumPoolSize(1);
        var store = storeOn(pool);
        store.start("17");
        try (Connection connection = pool.getConnection()) {
            // The pool does not see this statement, so it does not roll back.
            connection.unwrap(Connection.class).createStatement().execute(PAYMENT);
        }

        assertRefused(() -> store.fire("17", "pay"));
        assertThat(payments()).isEmpty();
    }

    @Test
    void aStepMayFollowTheCompletionOfSpringsTransaction() {
        var store = storeOn(proxy);
        store.start("17");

        spring.executeWithoutResult(status -> {
            new JdbcTemplate(proxy).update(PAYMENT);
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCompletion(int result) {
                    store.fire("17", "cancel");
                }
            });
            status.setRollbackOnly();
        });

        assertThat(state(store(ORDER), "17")).isEqualTo("Canceled");
        assertThat(payments()).isEmpty();
    }

    @Test
    void anImmediateTransactionIsTheApplicationsOnceItHasWritten() throws SQLException {
        assumeTrue(kind == TestDatabase.Kind.SQLITE, "transaction_mode is a setting of SQLite's driver");
        try (var source = new SingleConnectionDataSource(database.url() + "&transaction_mode=IMMEDIATE", true)) {
            source.setAutoCommit(false);
            var store = storeOn(source);
            store.start("17");
            source.getConnection().createStatement().execute(PAYMENT);

            assertReads(store);
            assertRefusesWrites(store);
            source.getConnection().rollback();
            store.fire("17", "pay");
        }

        assertThat(payments()).isEmpty();
        assertThat(state(store(ORDER), "17")).isEqualTo("Paid");
    }
}
