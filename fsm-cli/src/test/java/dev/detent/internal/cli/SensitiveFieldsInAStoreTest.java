package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.fsm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import dev.detent.dsl.Workflows;
import dev.detent.jdbc.TestDatabase;
import dev.detent.jdbc.WorkflowStore;
import dev.detent.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** Follows secrets that the user's code quotes in its exceptions through a store, to the log and to the command. */
class SensitiveFieldsInAStoreTest {
    private static final String MARKER = "4111222233";
    private static final String YAML = """
            workflow: bill
            data: {card: {type: string, default: "", sensitive: true}, lastError: {type: string, default: ""}}
            context: {pin: {type: string, sensitive: true}}
            events: {pay: {number: string}, verify: {number: string}}
            states: {Open: , Charging: {task: charge}, Declined: }
            transitions:
              - {from: Open, on: verify, set: {card: event.number}, do: verify}
              - {from: Open, on: pay, set: {card: event.number}, to: Charging}
              - {from: Charging, failed: true, set: {lastError: event.error}, to: Declined}
              - {from: Declined, after: 1h, set: {card: 'card + "0"'}, do: remind, to: Open}
            """;

    private final Logger logger = (Logger) LoggerFactory.getLogger("dev.detent");
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private final Level level = logger.getLevel();

    /** The command's own configuration turns this logger off, because the command prints failed steps itself. */
    private final Logger stepLogger = (Logger) LoggerFactory.getLogger("dev.detent.Instance");

    private final Level stepLevel = stepLogger.getLevel();

    /** That configuration turns this one off too, because the failures of the console's demo are staged. */
    private final Logger storeLogger = (Logger) LoggerFactory.getLogger("dev.detent.jdbc");

    private final Level storeLevel = storeLogger.getLevel();
    private final TestDatabase database = new TestDatabase(TestDatabase.Kind.SQLITE);
    private final ManualClock clock = new ManualClock(Instant.EPOCH);

    record Wallet(String pin) {}

    @BeforeEach
    void captureTheLog() {
        log.list = new CopyOnWriteArrayList<>();
        log.start();
        logger.addAppender(log);
        logger.setLevel(Level.DEBUG);
        stepLogger.setLevel(Level.DEBUG);
        storeLogger.setLevel(Level.DEBUG);
    }

    @AfterEach
    void close() {
        logger.detachAppender(log);
        logger.setLevel(level);
        stepLogger.setLevel(stepLevel);
        storeLogger.setLevel(storeLevel);
        database.close();
    }

    @Test
    void noSecretReachesTheLogOrTheHistory() {
        var workflow = Workflows.parse(YAML, Wallet.class)
                .clock(clock)
                .asyncAction(
                        "verify",
                        call -> CompletableFuture.failedFuture(
                                new IllegalStateException("unverified " + call.payload())))
                .action("remind", call -> {
                    throw new IllegalStateException("unreachable " + call.data());
                })
                .task("charge", attempt -> {
                    throw new IllegalStateException("declined " + attempt.data().get("card") + " " + attempt.context());
                })
                .compile();
        try (var pool = database.pool();
                var store = WorkflowStore.builder(workflow, pool)
                        .contexts(id -> new Wallet("pin" + MARKER))
                        .parkAfter(1)
                        .withoutWorkers()
                        .build()) {
            store.start("17");
            assertThatThrownBy(() -> store.fire("17", "verify", Map.of("number", "a" + MARKER)))
                    .hasMessageEndingWith("unverified {number=***}");
            store.fire("17", "pay", Map.of("number", "b" + MARKER));
            store.runDueWork();
            clock.advance(Duration.ofHours(1));
            store.runDueWork();

            assertThat(store.find("17").orElseThrow().data()).containsEntry("card", "b" + MARKER);
        }

        String logged = log.list.stream()
                .map(line -> line.getFormattedMessage() + ThrowableProxyUtil.asString(line.getThrowableProxy()))
                .collect(Collectors.joining("\n"));
        assertThat(logged)
                .contains("unverified {", "declined ***", "unreachable {card=***", "is parked")
                .doesNotContain(MARKER);
        for (Invocation history : new Invocation[] {
            fsm("history", "--db", database.url(), "bill", "17"),
            fsm("history", "--json", "--db", database.url(), "bill", "17")
        }) {
            assertThat(history.out()).contains("declined *** Wallet[pin=***]").doesNotContain(MARKER);
        }
    }
}
