package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import dev.detent.Action;
import dev.detent.Instance;
import dev.detent.InstanceView;
import dev.detent.Listener;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.model.FieldModel;
import dev.detent.model.WorkflowModel;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** Which fields are sensitive, and that their values appear in none of Detent's logs and messages. */
class SensitiveFieldsTest {
    /** Every secret in these tests contains this number. */
    private static final String MARKER = "4111222233";

    private static final String YAML = """
            data:
              iban: {type: string, sensitive: true}
              saved: {type: string, default: ""}
              limit: {type: int, default: 0, max: 100}
            context: {pin: {type: int, sensitive: true, min: 0}}
            events:
              pay: {card: {type: string, sensitive: true}}
              tune:
                code: {type: int, sensitive: true, max: 9, default: 0}
                rate: {type: decimal, sensitive: true, max: 9, default: 0}
                tier: {type: [gold], sensitive: true, default: gold}
                cards: {type: list, sensitive: true, default: []}
              copy:
              charge:
            states:
              Open:
              Charging: {task: {run: charge, result: {token: {type: int, sensitive: true}}}}
              Closed: {final: true}
            transitions:
              - {from: Open, on: pay, if: allowed(), set: {saved: '"no. " + event.card'}, do: act}
              - {from: Open, on: tune}
              - {from: Open, on: copy, set: {limit: context.pin}}
              - {from: Open, on: charge, to: Charging}
              - {from: Charging, done: true, to: Closed}
              - {from: Charging, failed: true, to: Open}
            """;
    private static final String IBAN = "DE" + MARKER;
    private static final Map<String, String> PAYMENT = Map.of("card", "visa-" + MARKER);

    private final Logger logger = (Logger) LoggerFactory.getLogger("dev.detent");
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private final Level level = logger.getLevel();
    private Action<String, String, Wallet> guard = call -> {};
    private Action<String, String, Wallet> action = call -> {};
    private boolean taskThrows;

    record Wallet(long pin) {}

    record Weekday(DayOfWeek card) {}

    record Unreadable(String card) {
        @Override
        public String card() {
            throw new IllegalStateException("bad checksum in " + card);
        }
    }

    @BeforeEach
    void captureTheLog() {
        log.start();
        logger.addAppender(log);
        logger.setLevel(Level.TRACE);
    }

    @AfterEach
    void theLogHasNoSecret() {
        logger.detachAppender(log);
        logger.setLevel(level);
        assertThat(logged()).doesNotContain(MARKER);
    }

    private String logged() {
        return log.list.stream()
                .map(line -> line.getFormattedMessage() + "\n" + ThrowableProxyUtil.asString(line.getThrowableProxy()))
                .collect(Collectors.joining("\n"));
    }

    private WorkflowDraft<String, String, Wallet> draft() {
        return Workflows.parse(YAML, Wallet.class)
                .guard("allowed", call -> {
                    guard.run(call);
                    return true;
                })
                .action("act", call -> action.run(call))
                .task("charge", attempt -> {
                    if (taskThrows) {
                        throw new IllegalStateException("declined " + attempt.data() + attempt.context());
                    }
                    return Map.of("token", "token-" + MARKER);
                });
    }

    private Instance<String, String, Wallet> start() {
        return start(draft());
    }

    private static Instance<String, String, Wallet> start(WorkflowDraft<String, String, Wallet> draft) {
        return draft.compile().startWith(Map.of("iban", IBAN), new Wallet(Long.parseLong("7" + MARKER)));
    }

    @Test
    void sensitivityFollowsSet() {
        WorkflowModel model = Workflows.parse("""
                        data:
                          secret: {type: string, sensitive: true}
                          first: string
                          second: list
                          flag: bool
                          fromFlag: int
                          source: string
                          sibling: string
                          fromContext: int
                        context: {pin: {type: int, sensitive: true}, user: string}
                        events: {go: {given: string, other: string}, skip: {given: string}}
                        states:
                          A: {entry: {set: {second: [first]}}, task: {run: t, result: {token: string, fee: int}}}
                        transitions:
                          - {from: A, on: go, set: {secret: event.given + source + context.user, sibling: event.given}}
                          - {from: A, on: skip, set: {first: secret, flag: secret == event.given}}
                          - {from: A, after: 1h, set: {fromFlag: "flag ? 1 : 0", fromContext: context.pin + 1}}
                          - {from: "*", done: true, set: {secret: event.token}}
                        """).model();

        assertThat(sensitive(model.data())).containsExactly("secret", "first", "second", "sibling", "fromContext");
        assertThat(sensitive(model.context())).containsExactly("pin");
        assertThat(sensitive(model.events().get(0).payload())).containsExactly("given");
        assertThat(sensitive(model.events().get(1).payload())).isEmpty();
        assertThat(sensitive(model.states().get(0).task().orElseThrow().result()))
                .containsExactly("token");
    }

    private static Stream<String> sensitive(List<FieldModel> fields) {
        return fields.stream().filter(FieldModel::isSensitive).map(FieldModel::name);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTasksErrorIsSensitiveIfTheTaskCanSeeASensitiveField(boolean hasSecret) {
        WorkflowModel model = Workflows.parse("""
                        data: {lastError: string}
                        context: {pin: {type: int, sensitive: %s}}
                        states: {A: {task: t}}
                        transitions: [{from: A, failed: true, set: {lastError: event.error}}]
                        """.formatted(hasSecret)).model();

        assertThat(model.data().get(0).isSensitive()).isEqualTo(hasSecret);
    }

    @Test
    void javaAndSnapshotsGetTheRealValue() {
        action = call -> assertThat(call.payload()).isEqualTo(PAYMENT);
        Instance<String, String, Wallet> instance = start();

        instance.fire("pay", PAYMENT);

        assertThat(instance.data()).containsEntry("saved", "no. visa-" + MARKER);
        assertThat(instance.snapshot()).contains(IBAN);
    }

    static Stream<Object> aRefusalDoesNotQuoteThePayload() {
        long number = Long.parseLong(MARKER);
        return Stream.of(
                Map.of("code", number),
                Map.of("code", "x" + MARKER),
                Map.of("code", new BigInteger(MARKER.repeat(3))),
                Map.of("rate", number + 0.5),
                Map.of("tier", MARKER),
                Map.of("cards", List.of(number)),
                MARKER);
    }

    @ParameterizedTest
    @MethodSource
    void aRefusalDoesNotQuoteThePayload(Object payload) {
        Outcome<String, String> outcome = start().fire("tune", payload);

        assertThat(outcome.toString()).contains("bad-payload").doesNotContain(MARKER);
        assertThat(logged()).contains("bad-payload");
    }

    @Test
    void startingDataThatDoesNotFitIsNotQuoted() {
        assertThatThrownBy(() -> draft().compile().startWith(Map.of("iban", Long.valueOf(MARKER)), new Wallet(1)))
                .hasMessageEndingWith("'iban' must be a string, but is ***");
    }

    @Test
    void aSetThatExceedsABoundIsNotQuoted() {
        assertThatThrownBy(() -> start().fire("copy")).hasMessageEndingWith("'limit' must be at most 100, but is ***");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aUsersExceptionIsRedactedInTheMessageAndTheLogButStaysTheCause(boolean inGuard) {
        Action<String, String, Wallet> failing = call -> {
            Exception failure = new IllegalStateException(
                    "declined " + call.payload() + call.data(), new RuntimeException("for " + call.context()));
            failure.addSuppressed(new RuntimeException(IBAN));
            throw failure;
        };
        guard = inGuard ? failing : guard;
        action = failing;

        Throwable failure = catchThrowable(() -> start().fire("pay", PAYMENT));

        assertThat(failure)
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("declined {card=***}{iban=***")
                .hasMessageNotContaining(MARKER);
        assertThat(failure.getCause()).isInstanceOf(IllegalStateException.class).hasMessageContaining(MARKER);
        assertThat(logged())
                .contains(
                        "java.lang.IllegalStateException: declined {card=***}",
                        "for Wallet[pin=***]",
                        getClass().getName());
    }

    @Test
    void anErrorIsRedactedInTheLog() {
        action = call -> {
            throw new AssertionError("unexpected " + call.payload());
        };

        assertThatThrownBy(() -> start().fire("pay", PAYMENT)).isInstanceOf(AssertionError.class);
        assertThat(logged()).contains("unexpected {card=***}");
    }

    @Test
    void anExceptionThatQuotesNoSecretIsLoggedAsItIs() {
        action = call -> {
            throw new IllegalStateException("the bank is closed");
        };

        assertThatThrownBy(() -> start().fire("pay", PAYMENT)).hasNoSuppressedExceptions();
        assertThat(logged()).contains("Caused by: java.lang.IllegalStateException: the bank is closed");
    }

    @Test
    void aFailedConversionToARecordDoesNotQuoteThePayload() {
        action = call -> call.payload(Weekday.class);

        Throwable failure = catchThrowable(() -> start().fire("pay", PAYMENT));

        assertThat(failure).hasMessageContaining("no single constant of DayOfWeek stands for '***'");
        assertThat(ThrowableProxyUtil.asString(new ThrowableProxy(failure))).doesNotContain(MARKER);
    }

    @Test
    void theMessageOfAPayloadsAccessorIsMaskedWhole() {
        assertThatThrownBy(() -> start().fire("pay", new Unreadable(MARKER)))
                .hasMessageEndingWith("java.lang.IllegalStateException: ***");
    }

    @Test
    void theMessageOfAContextsAccessorIsMaskedWhole() {
        var instance = start(draft().accessor("pin", wallet -> Integer.parseInt("x" + MARKER)));

        assertThatThrownBy(() -> instance.fire("copy")).hasMessageEndingWith("java.lang.NumberFormatException: ***");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailedTaskIsRedactedInTheLog(boolean throwsException) {
        taskThrows = throwsException;

        start().fire("charge");

        assertThat(logged()).contains(throwsException ? "declined {iban=***" : "'token' must be an int, but is ***");
    }

    @Test
    void aListenersExceptionIsRedactedInTheLog() {
        start(draft().listener(new Listener<>() {
            @Override
            public void started(InstanceView<String, Wallet> instance) {
                throw new IllegalStateException("cannot index " + instance.data());
            }
        }));

        assertThat(logged()).contains("cannot index {iban=***");
    }
}
