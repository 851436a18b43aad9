package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pools and wrappers that differ from HikariCP with its default settings. */
class PoolsTest extends OnEachDatabase {
    @Test
    void aPoolMayUnwrapToItsOwnWrapperAndCloseItsStatements() throws SQLException {
        try (Connection real = database.connect();
                var store = builder(draft(ORDER), poolOf(real)).withoutWorkers().build()) {
            store.start("17");
            store.fire("17", "pay");

            assertThat(state(store, "17")).isEqualTo("Paid");
        }
    }

    @Test
    void aDataSourceThatHidesPostgresDriverMustTurnNamedStatementsOff() throws SQLException {
        assumeTrue(kind == TestDatabase.Kind.POSTGRESQL, "SQLite has no poolers");
        try (Connection real = database.connect()) {
            assertThatThrownBy(() -> open(builder(draft(ORDER), hiding(real))))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining("prepareThreshold=0");
        }
        try (Connection real = DriverManager.getConnection(database.url() + "&prepareThreshold=0")) {
            real.setAutoCommit(false);
            open(builder(draft(ORDER), hiding(real)).withoutWorkers()).start("17");

            assertThat(state(store(ORDER), "17")).isEqualTo("New");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"unwrap", "unwrap isWrapperFor", "getNetworkTimeout setNetworkTimeout"})
    void aWrapperMayLeaveMethodsOut(String missing) {
        DataSource source = without(DataSource.class, database.pool(), List.of(missing.split(" ")));
        var store = open(builder(draft(ORDER), source).withoutWorkers());

        store.start("17");
        store.fire("17", "pay");
        store.async().send("17", "ship").join();

        assertThat(triggers(store(ORDER), "17")).containsExactly("(start)", "pay", "ship");
    }

    @Test
    void theSchemaThatAPoolSetsWithAutoCommitOffIsKept() {
        assumeTrue(kind == TestDatabase.Kind.POSTGRESQL, "SQLite has no schemas");
        var pool = database.poolAt(database.url().replace("currentSchema=", "currentSchema=no_"));
        pool.setSchema(database.rows("SELECT current_schema()").get(0));
        pool.setAutoCommit(false);

        open(builder(draft(ORDER), pool).withoutWorkers()).start("17");

        assertThat(database.rows("SELECT id FROM detent_instance")).containsExactly("17");
    }

    /** Wraps the object, and the connections and statements that it gives. */
    private static <T> T without(Class<T> type, Object real, List<String> missing) {
        return proxy(type, (self, method, arguments) -> {
            if (missing.contains(method.getName())) {
                throw new SQLFeatureNotSupportedException();
            }
            try {
                Object result = method.invoke(real, arguments);
                Class<?> returned = method.getReturnType();
                return returned == Connection.class || Statement.class.isAssignableFrom(returned)
                        ? without(returned, result, missing)
                        : result;
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        });
    }

    private static DataSource hiding(Connection real) {
        Connection wrapper = proxy(Connection.class, (self, method, arguments) -> switch (method.getName()) {
            case "close" -> null;
            case "isWrapperFor" -> false;
            case "unwrap" -> self;
            case "getMetaData" ->
                proxy(
                        DatabaseMetaData.class,
                        (metaData, asked, values) -> asked.getName().equals("getConnection")
                                ? self
                                : asked.invoke(real.getMetaData(), values));
            default -> method.invoke(real, arguments);
        });
        return proxy(DataSource.class, (self, method, arguments) -> wrapper);
    }

    private static DataSource poolOf(Connection real) {
        List<Statement> made = new ArrayList<>();
        Connection wrapper = proxy(Connection.class, (self, method, arguments) -> {
            if (method.getName().equals("close")) {
                while (!made.isEmpty()) {
                    made.remove(0).close();
                }
                return null;
            }
            Object result = method.getName().equals("unwrap") ? self : method.invoke(real, arguments);
            if (result instanceof Statement statement) {
                made.add(statement);
            }
            return result;
        });
        return proxy(DataSource.class, (self, method, arguments) -> wrapper);
    }

    private static <T> T proxy(Class<T> type, InvocationHandler calls) {
        return type.cast(Proxy.newProxyInstance(PoolsTest.class.getClassLoader(), new Class<?>[] {type}, calls));
    }
}
