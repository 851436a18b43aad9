package dev.detent.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** A database's errors quote rows and values. None of that may reach an exception, a log or parked work. */
class RedactionTest extends OnEachDatabase {
    private static final String SECRET = "card4111";
    private static final String WITH_TIMER = ORDER + "  - {from: New, after: 1h, to: Canceled}";

    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private WorkflowStore<String, String, Void> store;

    @BeforeEach
    void startAnOrder() {
        log.list = new CopyOnWriteArrayList<>();
        log.start();
        root.addAppender(log);
        root.setLevel(Level.DEBUG);
        store = open(builder(draft(WITH_TIMER)).withoutWorkers().parkAfter(1));
        store.startWith("17", Map.of("note", SECRET));
    }

    @AfterEach
    void checkTheLog() {
        root.setLevel(Level.OFF);
        root.detachAppender(log);
        // MariaDB's driver logs each statement and each error by itself.
        assertThat(log.list)
                .filteredOn(line -> !line.getLoggerName().startsWith("org.mariadb"))
                .map(line -> line.getFormattedMessage() + ThrowableProxyUtil.asString(line.getThrowableProxy()))
                .noneMatch(line -> line.contains(SECRET));
    }

    private static String printed(Throwable failure) {
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException chain) {
                chain.forEach(next -> text.append(next.toString()));
            }
        }
        return text.toString();
    }

    private void assertEveryWriteFailsWithoutData(String reason) throws SQLException {
        Throwable inTransaction;
        try (Connection connection = database.connect()) {
            connection.setAutoCommit(false);
            inTransaction = catchThrowable(() -> {
                var transaction = store.within(connection);
                transaction.fire("17", "poke");
                transaction.commit();
            });
        }
        assertThat(List.of(
                        inTransaction,
                        catchThrowable(() -> store.fire("17", "poke")),
                        catchThrowable(() -> store.startWith("18", Map.of("note", SECRET))),
                        catchThrowable(store.async().send("17", "poke")::join)))
                .allSatisfy(failure ->
                        assertThat(printed(failure)).doesNotContain(SECRET).contains(reason));

        clock.advance(Duration.ofHours(1));
        store.runDueWork();
        assertThat(store.queries().parked(10, null).items())
                .singleElement()
                .satisfies(
                        work -> assertThat(work.error()).doesNotContain(SECRET).contains(reason));
    }

    private void onEachWrite(String postgres, String timing) {
        database.execute("CREATE FUNCTION no() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN " + postgres + "; END $$");
        database.execute("CREATE CONSTRAINT TRIGGER no AFTER INSERT OR UPDATE ON detent_instance INITIALLY " + timing
                + " FOR EACH ROW EXECUTE FUNCTION no()");
    }

    private void onEachSqliteWrite(String expression) {
        for (String write : List.of("INSERT", "UPDATE")) {
            database.execute("CREATE TRIGGER no_" + write + " AFTER " + write + " ON detent_instance BEGIN SELECT "
                    + expression + "; END");
        }
    }

    private void onEachMySqlWrite(String statements) {
        for (String write : List.of("INSERT", "UPDATE")) {
            database.execute("CREATE TRIGGER no_" + write + " BEFORE " + write
                    + " ON detent_instance FOR EACH ROW BEGIN " + statements + "; END");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"IMMEDIATE", "DEFERRED"})
    void aTriggerThatQuotesTheRow(String timing) throws SQLException {
        if (kind == TestDatabase.Kind.SQLITE) {
            assumeTrue(timing.equals("IMMEDIATE"), "SQLite has no deferred triggers");
            onEachSqliteWrite("RAISE(ABORT, 'no: ' || new.snapshot)");
            assertEveryWriteFailsWithoutData("SQLITE_CONSTRAINT_TRIGGER");
        } else if (kind.isMySqlOrMariaDb()) {
            assumeTrue(timing.equals("IMMEDIATE"), "these servers have no deferred triggers");
            onEachMySqlWrite("SET @text = right(new.snapshot, 100); SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = @text");
            assertEveryWriteFailsWithoutData("45000");
        } else {
            onEachWrite("RAISE check_violation USING MESSAGE = new.snapshot, HINT = new.snapshot", timing);
            assertEveryWriteFailsWithoutData("23514");
        }
    }

    @Test
    void aFunctionThatQuotesItsArgument() throws SQLException {
        if (kind == TestDatabase.Kind.SQLITE) {
            onEachSqliteWrite("json_extract('{}', new.snapshot)");
            assertEveryWriteFailsWithoutData("SQLITE_ERROR");
        } else if (kind.isMySqlOrMariaDb()) {
            onEachMySqlWrite("SET new.messages = right(new.snapshot, 100)");
            assertEveryWriteFailsWithoutData("with the code");
        } else {
            database.execute("ALTER TABLE detent_instance ADD CHECK (snapshot::int > 0) NOT VALID");
            assertEveryWriteFailsWithoutData("22P02");
        }
    }

    @Test
    void aConstraintIsNamedAndItsFailingRowIsNot() throws SQLException {
        assumeTrue(kind == TestDatabase.Kind.POSTGRESQL, "SQLite does not quote the row");
        database.execute("ALTER TABLE detent_instance ADD CONSTRAINT only_short CHECK (snapshot = '') NOT VALID");

        assertEveryWriteFailsWithoutData("only_short");
    }

    @Test
    void aBatchWhoseConnectionIsLostIsNotLoggedByThePool() {
        assumeTrue(kind == TestDatabase.Kind.POSTGRESQL, "SQLite has no connection to lose");
        onEachWrite("PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NULL", "IMMEDIATE");

        assertThat(printed(catchThrowable(() -> store.startWith("18", Map.of("note", SECRET)))))
                .contains("57P01")
                .doesNotContain(SECRET);
    }

    @Test
    void aSnapshotThatIsNotJson() {
        database.execute("UPDATE detent_instance SET snapshot = '{\"note\": " + SECRET + "}'");

        assertThat(printed(catchThrowable(() -> store.fire("17", "poke"))))
                .contains("RestoreException", "not JSON near character")
                .doesNotContain(SECRET);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {note: int}                                  | 'note' must be an int
            {note: {type: [short, long]}}                | 'note' must be one of 'short'
            {note: {type: decimal, min: 1}, added: bool} | 'note' must be a decimal, at least 1; 'added' is missing
            """)
    void dataThatALaterVersionRefuses(String data, String reason) {
        var later = store("workflow: order\nversion: 2\nstates: New\ndata: " + data);

        assertThat(printed(catchThrowable(() -> later.advance("17"))))
                .contains("RestoreException", reason)
                .doesNotContain(SECRET);
    }

    @Test
    void aRowThatIsNotJson() {
        database.execute("UPDATE detent_instance SET snapshot = '{\"note\": " + SECRET + "}'");
        StoredInstance listed = store.queries().inState("New", 1, null).items().get(0);

        assertThat(printed(catchThrowable(listed::states))).contains("JSON").doesNotContain(SECRET);
    }
}
