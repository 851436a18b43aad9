package dev.detent.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.detent.PermanentFailureException;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import dev.detent.kafka.DeadLetter.Why;
import dev.detent.kafka.StepOutcome.Kind;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Lost requests, repeated answers, states that are entered again, and parked tasks. */
class TaskRecoveryTest {
    private static final String YAML = """
            workflow: order
            states:
              Charging: {task: {run: charge, attempts: 1}}
              Waiting:
              Paid: {final: true}
            transitions:
              - {from: Charging, done: true, to: Paid}
              - {from: Charging, on: pause, to: Waiting}
              - {from: Waiting, on: resume, to: Charging}
            """;
    private static final String WITH_FAILED = YAML + "  - {from: Charging, failed: true, to: Waiting}\n";

    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();

    @AutoClose
    private final Shop shop = new Shop();

    private Workflow<String, String, Void> compile(String yaml, Shop where) {
        return Workflows.parse(yaml)
                .clock(where.clock)
                .metrics(meters)
                .task("charge", attempt -> null)
                .compile();
    }

    private TaskRequest start(String yaml) {
        shop.open(compile(yaml, shop));
        shop.send("a", Input.start());
        shop.news();
        return shop.requests.readValue();
    }

    private void assertIsSentAgainAfter(Duration pause, String key) {
        shop.pass(pause.minusMillis(1));
        assertThat(shop.requests.isEmpty()).isTrue();
        shop.pass(Duration.ofMillis(1));
        assertThat(shop.requests.readValuesToList())
                .map(TaskRequest::key, TaskRequest::attempt)
                .containsExactly(tuple(key, 1));
    }

    @Test
    void anUnansweredRequestIsSentAgainWithAGrowingPauseAndIsLoggedAndCounted() {
        TaskRequest lost = start(YAML);

        try (CapturedLog log = new CapturedLog()) {
            for (int minutes : new int[] {5, 10, 20, 40, 80, 160, 320, 320}) {
                assertIsSentAgainAfter(ofMinutes(minutes), lost.key());
            }
            assertThat(log.lines()).hasSize(8).allMatch(line -> line.contains("'a'") && line.contains("no answer"));
        }
        shop.send("a", lost.succeeded(null));

        assertThat(meters.get("fsm.stalled").tag("kind", "task").counter().count())
                .isEqualTo(8);
        assertThat(shop.news()).containsExactly("a applied Paid");
        assertThat(shop.deadlines().all()).isExhausted();
    }

    @Test
    void theFirstPauseIsASetting() {
        shop.settings = builder -> builder.resendAfter(ofSeconds(3));

        assertIsSentAgainAfter(ofSeconds(3), start(YAML).key());
    }

    @Test
    void aRequestThatFormat1LeftOutstandingIsSentAgain() {
        shop.open(compile(YAML, shop));
        String value = """
            {"format":1,"workflow":"order","version":1,"revision":0,"states":["Charging"],"tasks":[{"state":"Charging",\
            "run":"charge","key":"k","attempt":1,"status":"waiting","due":"2000-01-01T00:00:00Z"}]}
            {"requested":{"k":{"attempt":1}}}""";
        shop.instances().put("a", value.getBytes(UTF_8));

        assertIsSentAgainAfter(ofMinutes(5), "k");
    }

    @Test
    void anAnswerThatComesAfterThePauseIsNotAskedForAgain() {
        TaskRequest request = start(YAML);
        shop.clock.advance(ofHours(1));

        shop.send("a", request.succeeded(null), request.succeeded(null));

        assertThat(shop.news()).containsExactly("a applied Paid");
        assertThat(shop.requests.isEmpty()).isTrue();
    }

    @Test
    void aStateThatIsEnteredAgainHasTheSameKeyUntilTheTaskIsRefused() {
        TaskRequest first = start(WITH_FAILED);

        shop.send("a", first.failed(new IOException("no reply")), Input.event("resume"));
        TaskRequest second = shop.requests.readValue();
        shop.send("a", second.failed(new PermanentFailureException("declined")), Input.event("resume"));

        assertThat(second.key()).isEqualTo(first.key());
        assertThat(shop.requests.readValue().key()).isNotEqualTo(first.key());
    }

    @Test
    void theFailureOfAnEarlierInvocationDoesNotFailTheNextOneWithTheSameKey() {
        TaskRequest first = start(WITH_FAILED);
        shop.send("a", Input.event("pause"), Input.event("resume"));
        TaskRequest second = shop.requests.readValue();
        shop.news();

        shop.send("a", first.failed(new IOException("old")));
        assertThat(shop.news()).isEmpty();
        assertIsSentAgainAfter(ofMinutes(5), first.key());
        shop.send("a", second.failed(new IOException("new")));

        assertThat(shop.news()).containsExactly("a attempt-failed Charging", "a applied Waiting");
    }

    @Test
    void anAnswerWithoutASerialBelongsToTheLiveInvocation() {
        TaskRequest first = start(WITH_FAILED);
        shop.send("a", Input.event("pause"), Input.event("resume"));
        String answer = "{\"type\":\"failed\",\"task\":\"charge\",\"key\":\"%s\",\"attempt\":1,\"error\":\"no\"}";

        shop.inputs.pipeInput("a", answer.formatted(first.key()).getBytes(UTF_8));

        assertThat(shop.news()).endsWith("a attempt-failed Charging", "a applied Waiting");
    }

    @Test
    void aLateSuccessIsPublishedOnceAndRetiresItsKeyWithoutARevision() {
        TaskRequest first = start(YAML);

        shop.send("a", Input.event("pause"), first.succeeded(null), first.succeeded(null), Input.event("resume"));

        assertThat(shop.outcomes.readValuesToList())
                .map(StepOutcome::kind, StepOutcome::revision)
                .containsExactly(tuple(Kind.APPLIED, 1L), tuple(Kind.LATE, 1L), tuple(Kind.APPLIED, 2L));
        assertThat(shop.requests.readValue().key()).isNotEqualTo(first.key());
    }

    @Test
    void aLateSuccessIsStoredWhenATimerHasJustLeftItsState() {
        TaskRequest first = start(YAML + "  - {from: Charging, after: 1m, to: Waiting}");
        shop.clock.advance(ofMinutes(2));

        shop.send("a", first.succeeded(null), first.succeeded(null));

        assertThat(shop.news()).containsExactly("a applied Waiting", "a late Waiting");
    }

    @Test
    void twoRegionsWhoseTasksHaveOneKeyAreAnsweredSeparately() {
        String yaml = """
            workflow: order
            data: {number: {type: string, default: n-1}}
            states:
              Both:
                parallel: true
                states:
                  Money: {states: {Charging: {task: {run: charge, key: number}}, Charged: }}
                  Goods: {states: {Packing: {task: {run: pack, key: number}}, Packed: }}
            transitions:
              - {from: Charging, done: true, to: Charged}
              - {from: Packing, done: true, to: Packed}
            """;
        shop.open(Workflows.parse(yaml)
                .clock(shop.clock)
                .task("charge", attempt -> null)
                .task("pack", attempt -> null)
                .compile());
        shop.send("a", Input.start());
        List<TaskRequest> requests = shop.requests.readValuesToList();

        shop.send("a", requests.get(1).succeeded(null), requests.get(1).succeeded(null));

        assertThat(requests)
                .map(TaskRequest::task, TaskRequest::key)
                .containsExactly(tuple("charge", "n-1"), tuple("pack", "n-1"));
        assertThat(shop.stored("a")).contains("[\"Charging\",\"Packed\"]");
        assertIsSentAgainAfter(ofMinutes(5), "n-1");
    }

    @Test
    void aTaskThatFailsWithNoTransitionIsParkedUntilItIsRetriedWithItsKey() {
        TaskRequest first = start(YAML);
        shop.send("a", first.failed(new IOException("gateway down")));
        shop.pass(ofDays(3));
        assertThat(shop.requests.isEmpty()).isTrue();

        shop.send("a", Input.retryParked("ops", "the gateway is back"));
        TaskRequest second = shop.requests.readValue();
        shop.send("a", second.succeeded(null));

        List<StepOutcome> outcomes = shop.outcomes.readValuesToList();
        assertThat(outcomes)
                .map(StepOutcome::kind)
                .containsExactly(Kind.ATTEMPT_FAILED, Kind.PARKED, Kind.RETRIED, Kind.APPLIED);
        assertThat(outcomes.get(1).toMap())
                .contains(
                        entry("task", "charge"),
                        entry("taskKey", first.key()),
                        entry("attempt", 1),
                        entry("error", "gateway down"));
        assertThat(outcomes.get(2).toMap()).contains(entry("actor", "ops"), entry("reason", "the gateway is back"));
        assertThat(second.key()).isEqualTo(first.key());
        assertThat(meters.get("fsm.parked").tag("kind", "task").counter().count())
                .isOne();
    }

    @Test
    void aRetryWithNothingParkedIsADeadLetter() {
        start(YAML);

        shop.send("a", Input.retryParked("ops", "just in case"));

        assertThat(shop.letters.readValue().why()).isEqualTo(Why.NOT_PARKED);
        assertThat(shop.requests.isEmpty()).isTrue();
    }

    @Test
    void aLaterVersionsFailedTransitionTakesAParkedTask() {
        TaskRequest request = start(YAML);
        shop.send("a", request.failed(new IOException("gateway down")));
        try (Shop next = new Shop()) {
            next.open(compile(WITH_FAILED + "version: 2", next));
            next.takeOver(shop);

            next.pass(Duration.ZERO);

            assertThat(next.outcomes.readValuesToList())
                    .map(StepOutcome::state, StepOutcome::error)
                    .containsExactly(tuple("Waiting", Optional.of("gateway down")));
        }
    }
}
