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

/** Runs statements on one connection. Every value is a bound parameter, and every failure is redacted. */
public final class SqlSession {
    /** Turns the current row into a value. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** A value that is bound as a null number. An untyped null would make PostgreSQL prepare the statement again. */
    static final Object NO_TIME = new Object();

    /**
     * The most statements in one round trip. Each distinct sequence of statements is prepared separately, so the limit
     * is low.
     */
    private static final int MAX_IN_ONE_TRIP = 8;

    private static final String UNIQUE_VIOLATION = "23505";

    final Dialect dialect;
    private final Connection connection;
    private final StatementSource statements;
    private final Timeouts timeouts;

    /** Settings for this transaction that are not sent yet, as they may share a round trip with its first statement. */
    private final List<String> unsentSettings = new ArrayList<>();

    SqlSession(Connection connection, Dialect dialect, StatementSource statements, Timeouts timeouts) {
        this.connection = connection;
        this.dialect = dialect;
        this.statements = statements;
        this.timeouts = timeouts;
    }

    private <T> T use(String text, List<?> values, StatementSource.Use<T> use) throws SQLException {
        sendSettings();
        try {
            return statements.use(connection, text, prepared -> {
                StatementTimeout timeout = new StatementTimeout(connection, prepared, timeouts, values);
                try (timeout) {
                    return use.of(prepared);
                }
            });
        } catch (SQLException failure) {
            throw RedactedException.of(failure, this::isInSqliteSchema);
        }
    }

    private boolean isInSqliteSchema(String text) {
        try {
            return exists("SELECT 1 FROM sqlite_master WHERE instr(sql, quote(?))", text);
        } catch (SQLException unreadable) {
            return false;
        }
    }

    int update(String statement, Object... values) throws SQLException {
        return use(statement, Arrays.asList(values), prepared -> {
            bind(prepared, Arrays.asList(values));
            return prepared.executeUpdate();
        });
    }

    /** Runs the statement for each list of values. */
    void batch(String statement, Stream<? extends List<?>> rows) throws SQLException {
        run(BatchStatement.of(statement, rows));
    }

    private boolean run(BatchStatement batch) throws SQLException {
        return batch.rows().isEmpty()
                || use(batch.statement(), batch.rows(), prepared -> {
                    for (List<?> values : batch.rows()) {
                        bind(prepared, values);
                        prepared.addBatch();
                    }
                    return IntStream.of(unwrapStatement(prepared).executeBatch())
                            .allMatch(count -> count > 0);
                });
    }

    /**
     * Returns the driver's statement behind a pool's wrapper, if possible. The exception of a failed batch quotes the
     * batch's values, and a pool logs an exception that indicates a lost connection.
     */
    private static PreparedStatement unwrapStatement(PreparedStatement prepared) {
        return Wrappers.unwrap(prepared, PreparedStatement.class).orElse(prepared);
    }

    /**
     * Runs the checks and then the rest, in order. Stops and returns false if a check is not known to have changed its
     * row.
     */
    boolean runChecked(List<BatchStatement> checks, List<BatchStatement> rest) throws SQLException {
        for (BatchStatement check : checks) {
            if (!run(check)) {
                return false;
            }
        }
        for (BatchStatement batch : rest) {
            run(batch);
        }
        return true;
    }

    /** Returns whether {@link #runInOneTrip} can send these statements together with one check. */
    boolean fitInOneTrip(List<BatchStatement> rest) {
        return dialect == Dialect.POSTGRESQL
                && rest.stream().mapToInt(batch -> batch.rows().size()).sum() < MAX_IN_ONE_TRIP;
    }

    /**
     * Does what {@link #runChecked} does in one round trip, for a check of one row. The other statements run even if
     * the check fails, and may then collide with the rows of the competing writer. So if this method returns false, the
     * transaction must be rolled back.
     */
    boolean runInOneTrip(BatchStatement check, List<BatchStatement> rest) throws SQLException {
        List<String> texts = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        Stream.concat(Stream.of(check), rest.stream())
                .forEach(batch -> batch.rows().forEach(row -> {
                    texts.add(batch.statement());
                    values.addAll(row);
                }));
        texts.addAll(unsentSettings);
        unsentSettings.clear();
        try {
            return update(String.join(";", texts), values.toArray()) > 0;
        } catch (SQLException failure) {
            if (UNIQUE_VIOLATION.equals(failure.getSQLState())) {
                return false;
            }
            throw failure;
        }
    }

    <T> List<T> list(String query, RowReader<T> reader, Object... values) throws SQLException {
        return use(query, Arrays.asList(values), prepared -> {
            bind(prepared, Arrays.asList(values));
            try (ResultSet rows = prepared.executeQuery()) {
                List<T> items = new ArrayList<>();
                while (rows.next()) {
                    items.add(reader.read(rows));
                }
                return items;
            }
        });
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

    /** Makes this transaction fail soon if a row that it needs stays locked. SQLite has no locks on rows. */
    public void giveUpOnLocks() throws SQLException {
        if (dialect == Dialect.POSTGRESQL) {
            unsentSettings.add("SET LOCAL lock_timeout = '100ms'");
            sendSettings();
        }
    }

    /**
     * Makes the server end this transaction if the connection goes silent. The server would otherwise keep the
     * transaction's locks until TCP gives up, which takes hours. No user code runs in the transaction, so a healthy
     * transaction is never idle.
     */
    void endIfAbandoned() {
        if (timeouts.networkMillis() > 0) {
            unsentSettings.add("SET LOCAL idle_in_transaction_session_timeout = " + timeouts.networkMillis());
        }
    }

    private void sendSettings() throws SQLException {
        if (!unsentSettings.isEmpty()) {
            String settings = String.join(";", unsentSettings);
            unsentSettings.clear();
            update(settings);
        }
    }

    /**
     * Begins an empty transaction if SQLite has none open, and returns whether it did. SQLite's driver begins the next
     * transaction as it ends one. If that fails, the driver still assumes an open transaction, and later statements
     * would each commit separately.
     */
    boolean beginLostTransaction() {
        try {
            if (dialect == Dialect.SQLITE) {
                execute("BEGIN DEFERRED");
            }
            return dialect == Dialect.SQLITE;
        } catch (SQLException stillInOne) {
            return false;
        }
    }

    void execute(String statement) throws SQLException {
        sendSettings();
        try (Statement plain = connection.createStatement()) {
            StatementTimeout timeout = new StatementTimeout(connection, plain, timeouts, List.of());
            try (timeout) {
                plain.execute(statement);
            }
        } catch (SQLException failure) {
            throw RedactedException.of(failure);
        }
    }

    /**
     * Takes SQLite's write lock. Call this method first in a transaction that reads before it writes, because SQLite
     * lets a transaction wait for the write lock only while the transaction has read nothing.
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
