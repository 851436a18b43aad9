package dev.detent.internal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Statements on one connection. Every value is a bound parameter. */
public final class Sql {
    /** Turns the current row into a value. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Binds as a null number, where an untyped null would have PostgreSQL prepare the statement again. */
    static final Object NO_TIME = new Object();

    final Dialect dialect;
    private final Connection connection;

    Sql(Connection connection, Dialect dialect) {
        this.connection = connection;
        this.dialect = dialect;
    }

    int update(String statement, Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, Arrays.asList(values));
            return prepared.executeUpdate();
        }
    }

    /** Runs the statement for each list of values, and tells whether each run is known to have changed a row. */
    boolean batch(String statement, Stream<? extends List<?>> rows) throws SQLException {
        List<? extends List<?>> all = rows.toList();
        if (all.size() <= 1) {
            return all.isEmpty() || update(statement, all.get(0).toArray()) > 0;
        }
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            for (List<?> values : all) {
                bind(prepared, values);
                prepared.addBatch();
            }
            return IntStream.of(prepared.executeBatch()).allMatch(count -> count > 0);
        }
    }

    <T> List<T> list(String query, RowReader<T> reader, Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(query)) {
            bind(prepared, Arrays.asList(values));
            try (ResultSet rows = prepared.executeQuery()) {
                List<T> items = new ArrayList<>();
                while (rows.next()) {
                    items.add(reader.read(rows));
                }
                return items;
            }
        }
    }

    <T> Optional<T> first(String query, RowReader<T> reader, Object... values) throws SQLException {
        return list(query, reader, values).stream().findFirst();
    }

    boolean exists(String query, Object... values) throws SQLException {
        return !list(query, row -> true, values).isEmpty();
    }

    /** Undoes the transaction's work so far, so that it can go on from fresh state. */
    public void rollBack() throws SQLException {
        connection.rollback();
    }

    void execute(String statement) throws SQLException {
        try (Statement plain = connection.createStatement()) {
            plain.execute(statement);
        }
    }

    /**
     * Call first in a transaction that reads before it writes. SQLite lets a transaction wait for the write lock only
     * while it has read nothing.
     */
    void intendToWrite() throws SQLException {
        if (dialect == Dialect.SQLITE) {
            update("UPDATE detent_schema SET version = version WHERE 0");
        }
    }

    private static void bind(PreparedStatement prepared, List<?> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) == NO_TIME) {
                prepared.setNull(i + 1, Types.BIGINT);
            } else {
                prepared.setObject(i + 1, values.get(i));
            }
        }
    }
}
