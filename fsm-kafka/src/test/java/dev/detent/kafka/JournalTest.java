package dev.detent.kafka;

import static dev.detent.kafka.Shop.PAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.SendOptions;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What outcomes tell an auditor, and what they, the log and dead letters must not tell anyone. */
class JournalTest {
    private static final String CARD = "c4111222233334444";
    private static final String YAML = """
            workflow: order
            data:
              total: {type: int, default: 0}
              card: {type: string, default: "", sensitive: true}
            events: {pay: {amount: int, card: {type: string, sensitive: true}}, cancel: }
            states:
              New:
              Charging: {task: {run: charge, attempts: 2, backoff: 1s, result: {fee: int}}}
              Closed: {final: true}
            transitions:
              - {from: New, on: pay, do: check, set: {total: event.amount, card: event.card}, to: Charging}
              - {from: Charging, done: true, set: {total: total + event.fee}, to: Closed}
              - {from: Charging, on: cancel, to: Closed}
            """;
    private static final Input PAY_BY_CARD = Input.event(
            "pay",
            Map.of("amount", 9, "card", CARD, "other", 1),
            SendOptions.none().withActor("ann"));

    @AutoClose
    private final Shop shop = new Shop();

    @AutoClose
    private final CapturedLog log = new CapturedLog("dev.detent");

    private Runnable check = () -> {};
    private Runnable loader = () -> {};
    private Workflow<String, String, Void> workflow;

    @BeforeEach
    void start() {
        workflow = Workflows.parse(YAML)
                .clock(shop.clock)
                .action("check", call -> check.run())
                .task("charge", attempt -> Map.of("fee", 2))
                .compile();
        shop.open(workflow, id -> {
            loader.run();
            return null;
        });
        shop.send("a", Input.start());
    }

    @AfterEach
    void nothingSensitiveWasLogged() {
        assertThat(log.text()).doesNotContain(CARD);
    }

    @Test
    void outcomesHaveTheActorThePayloadAndTheChanges() {
        shop.send("a", PAY_BY_CARD);
        shop.send("a", shop.requests.readValue().succeeded(Map.of("fee", 2)));

        List<StepOutcome> outcomes = shop.outcomes.readValuesToList();
        assertThat(outcomes)
                .map(StepOutcome::actor)
                .containsExactly(Optional.empty(), Optional.of("ann"), Optional.empty());
        assertThat(outcomes)
                .map(StepOutcome::payload)
                .containsExactly(Map.of(), Map.of("amount", 9L, "card", "***"), Map.of("fee", 2L));
        assertThat(outcomes)
                .map(StepOutcome::changes)
                .containsExactly(
                        Map.of("total", Map.of("to", 0L), "card", Map.of("to", "***")),
                        Map.of("total", Map.of("from", 0L, "to", 9L), "card", Map.of("from", "***", "to", "***")),
                        Map.of("total", Map.of("from", 9L, "to", 11L)));
    }

    @Test
    void eachFailedAttemptAndAParkedTaskHaveTheirMaskedError() {
        shop.send("a", PAY_BY_CARD);
        shop.news();

        for (String error : List.of("busy with ", "declined ")) {
            shop.send("a", shop.requests.readValue().failed(new IOException(error + CARD)));
            shop.pass(ofSeconds(1));
        }

        assertThat(shop.outcomes.readValuesToList())
                .map(outcome -> outcome.kind() + " " + outcome.attempt().orElseThrow() + " "
                        + outcome.error().orElseThrow())
                .containsExactly(
                        "ATTEMPT_FAILED 1 busy with ***", "ATTEMPT_FAILED 2 declined ***", "PARKED 2 declined ***");
    }

    @Test
    void anActionsExceptionIsMaskedInItsDeadLetter() {
        check = () -> {
            throw new IllegalStateException("bad card " + CARD);
        };

        shop.send("a", PAY_BY_CARD);

        assertThat(shop.letters.readValue().error()).endsWith("bad card ***");
    }

    @Test
    void anActionsErrorIsMaskedInItsDeadLetter() {
        check = () -> {
            throw new AssertionError("bad card " + CARD);
        };

        shop.send("a", PAY_BY_CARD);

        assertThat(shop.letters.readValue().error()).endsWith("bad card ***");
    }

    @Test
    void aLoadersExceptionIsMaskedInItsDeadLetter() {
        shop.send("a", PAY_BY_CARD);
        loader = () -> {
            throw new IllegalStateException("no owner of " + CARD);
        };

        shop.send("a", Input.event("cancel"));

        assertThat(shop.letters.readValue().error()).isEqualTo("no owner of ***");
    }

    @Test
    void aRecordThatIsNotJsonIsNotQuoted() {
        byte[] broken = ("{\"type\":\"event\",\"event\":\"pay\",\"payload\":{\"card\":" + CARD + "}}").getBytes(UTF_8);

        shop.inputs.pipeInput("a", broken);
        shop.send(
                "a",
                TaskWorker.of(workflow)
                        .run("a", TaskRequest.serde().deserializer().deserialize("requests", broken)));

        assertThat(shop.letters.readValuesToList())
                .map(DeadLetter::error)
                .hasSize(2)
                .allMatch(error -> error.endsWith("it is not a JSON object"));
    }

    @Test
    void detailsThatDoNotFitAreLeftOutAndTheStepIsStillTaken() {
        try (Shop large = new Shop()) {
            large.open(large.draft(yaml -> yaml).compile());
            large.send("a", Input.start(), PAY);

            large.send("a", large.requests.readValue().succeeded(Map.of("receipt", "r".repeat(600_000))));

            StepOutcome outcome = large.outcomes.readValuesToList().get(2);
            assertThat(outcome.state()).isEqualTo("Paid");
            assertThat(outcome.fields().names("omitted")).containsExactly("changes");
            assertThat(outcome.payload()).containsOnlyKeys("receipt");
        }
    }
}
