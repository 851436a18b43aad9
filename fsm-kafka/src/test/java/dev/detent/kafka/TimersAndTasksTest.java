package dev.detent.kafka;

import static dev.detent.kafka.Shop.PAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.PermanentFailureException;
import java.io.IOException;
import java.time.Duration;
import java.time.Period;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimersAndTasksTest {
    @AutoClose
    private final Shop shop = new Shop();

    @BeforeEach
    void open() {
        shop.open();
    }

    private TaskRequest charging() {
        shop.send("a", Input.start(), PAY);
        shop.news();
        return shop.requests.readValue();
    }

    @Test
    void timersFireWithoutInputInTheOrderOfTheirDeadlines() {
        for (String id : new String[] {"z", "y", "x"}) {
            shop.send(id, Input.start());
            shop.pass(ofMinutes(1));
        }
        shop.news();

        shop.pass(ofMinutes(27).minusMillis(1));
        assertThat(shop.news()).isEmpty();
        shop.pass(ofMinutes(1).plusMillis(1));
        assertThat(shop.news()).containsExactly("z applied Closed", "y applied Closed");
        assertThat(shop.messages.readValuesToList()).map(Message::name).containsExactly("expired", "expired");
        assertThat(shop.deadlines().all()).toIterable().hasSize(1);
    }

    @Test
    void aPollDoesNotReadAnInstanceThatIsNotDue() {
        shop.send("a", Input.start());
        shop.instances().put("a", new byte[] {'?'});

        shop.pass(ofMinutes(29));
        assertThat(shop.letters.isEmpty()).isTrue();
        shop.pass(ofMinutes(1));
        assertThat(shop.letters.readValue().why()).isEqualTo(DeadLetter.Why.UNRESTORABLE);
    }

    @Test
    void aTimerWhoseStepFailsIsOneDeadLetterAndIsTriedAgainLessAndLessOften() {
        shop.send("a", Input.start());
        shop.broken = true;
        shop.pass(ofMinutes(30));
        IntStream.range(0, 6).forEach(second -> shop.pass(ofSeconds(1)));

        assertThat(shop.checks).isEqualTo(3);
        assertThat(shop.letters.readValuesToList())
                .singleElement()
                .matches(letter -> letter.input().isEmpty());
        shop.broken = false;
        shop.pass(ofSeconds(1));
        assertThat(shop.news()).containsExactly("a started New", "a applied Closed");
    }

    @Test
    void aWorkerAnswersWithTheBoundTask() {
        shop.send("a", TaskWorker.of(shop.draft(yaml -> yaml).compile()).run("a", charging()));

        assertThat(shop.stored("a")).contains("\"Paid\"", "\"note\":\"r-30\"").doesNotContain("\n");
        assertThat(shop.deadlines().all()).isExhausted();
    }

    @Test
    void anUnansweredAttemptTimesOutAndIsAskedForAgainAfterTheBackoff() {
        TaskRequest first = charging();
        assertThat(first.deadline()).contains(shop.clock.instant().plusSeconds(30));
        shop.pass(ofSeconds(30));
        shop.send("a", Input.advance());
        assertThat(shop.requests.isEmpty()).isTrue();

        shop.pass(ofSeconds(1));
        TaskRequest second = shop.requests.readValue();
        assertThat(second.key()).isEqualTo(first.key());
        assertThat(second.attempt()).isEqualTo(2);
        shop.pass(ofSeconds(30));
        assertThat(shop.stored("a")).contains("\"Closed\"", "did not end within 30s");
        assertThat(shop.requests.isEmpty()).isTrue();
    }

    @Test
    void anAttemptThatTimedOutStillCountsIfItSucceeds() {
        TaskRequest first = charging();
        shop.clock.advance(ofSeconds(40));
        shop.send("a", first.succeeded(Map.of("receipt", "slow")));

        assertThat(shop.news()).containsExactly("a attempt-failed Charging", "a applied Paid");
        assertThat(shop.requests.isEmpty()).isTrue();
    }

    @Test
    void aRepeatedFailureUsesUpOneAttemptAndAPermanentOneAll() {
        TaskRequest first = charging();
        shop.send("a", first.failed(new IOException("busy")), first.failed(new IOException("busy")));
        shop.pass(ofSeconds(1));
        assertThat(shop.requests.readValuesToList()).map(TaskRequest::attempt).containsExactly(2);

        shop.send("b", Input.start(), PAY);
        shop.send("b", shop.requests.readValue().failed(new PermanentFailureException("stolen")));
        assertThat(shop.stored("b")).contains("\"Closed\"", "stolen");
    }

    @Test
    void aResultAfterItsStateWasLeftIsALateOutcome() {
        TaskRequest request = charging();
        shop.send("a", Input.event("cancel"), request.succeeded(Map.of("receipt", "r")));

        StepOutcome late = shop.outcomes.readValuesToList().get(1);
        assertThat(late.kind()).isEqualTo(StepOutcome.Kind.LATE);
        assertThat(late.taskKey()).contains(request.key());
        assertThat(late.state()).isEqualTo("Closed");
    }

    @Test
    void aRestoredInstanceAsksForItsPendingAttemptAtTheNextPoll() {
        TaskRequest request = charging();
        shop.send("b", Input.restore(request.snapshot()));
        shop.pass(Duration.ZERO);

        assertThat(shop.requests.readValuesToList()).map(TaskRequest::key).containsExactly(request.key());
    }

    @Test
    void aWorkerStopsWaitingForAnAsyncTaskAtItsTimeOut() {
        var workflow = shop.draft(
                        yaml -> yaml.replace("run: charge", "run: hang").replace("30s", "1ms"))
                .asyncTask("hang", attempt -> new CompletableFuture<>())
                .compile();
        try (Shop slow = new Shop()) {
            slow.open(workflow);
            slow.send("a", Input.start(), PAY);

            assertThat(TaskWorker.of(workflow).run("a", slow.requests.readValue()))
                    .asString()
                    .contains("\"failed\"", "did not end within 1ms");
        }
    }

    @Test
    void aResultCountsHoweverDeeplyItsOtherFieldsAreNested() {
        Map<String, Object> result = new HashMap<>(Map.of("receipt", "r"));
        result.put("raw", result);
        shop.send("a", charging().succeeded(result));

        assertThat(shop.news()).containsExactly("a applied Paid");
    }

    @Test
    void aRequestWithNoSnapshotInItIsAFailedAttempt() {
        byte[] json = "{\"task\":\"charge\",\"key\":\"k\",\"attempt\":1,\"snapshot\":{}}".getBytes(UTF_8);
        TaskRequest request = TaskRequest.serde().deserializer().deserialize("requests", json);

        assertThat(TaskWorker.of(shop.draft(yaml -> yaml).compile()).run("a", request))
                .asString()
                .contains("\"failed\"");
    }

    @Test
    void anAnswerThatJsonCannotCarryIsNotTurnedIntoText() {
        Input answer = charging().succeeded(Map.of("receipt", Period.ZERO));

        assertThatThrownBy(() -> shop.send("a", answer)).hasStackTraceContaining("JSON cannot carry");
    }
}
