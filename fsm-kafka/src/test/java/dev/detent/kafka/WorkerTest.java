package dev.detent.kafka;

import static dev.detent.kafka.Shop.PAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.PermanentFailureException;
import dev.detent.Task;
import dev.detent.Workflow;
import dev.detent.kafka.DeadLetter.Why;
import java.time.Period;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a worker makes of a bad record, a bad result and a loader that throws. */
class WorkerTest {
    private static final Function<String, Void> BROKEN_LOADER = id -> {
        throw new IllegalStateException("the database is down");
    };

    @AutoClose
    private final Shop shop = new Shop();

    private Workflow<String, String, Void> withOneAttemptAt(Task<Void> task) {
        return shop.draft(yaml -> yaml.replace("run: charge, attempts: 2", "run: other"))
                .task("other", task)
                .compile();
    }

    private TaskRequest charging() {
        shop.send("a", Input.start(), PAY);
        shop.news();
        return shop.requests.readValue();
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(
            strings = {
                "",
                "hello",
                "null",
                "{}",
                "[]",
                "{\"type\":\"purge\"}",
                "{\"task\":\"charge\",\"key\":\"k\",\"attempt\":\"one\",\"snapshot\":{}}",
                "{\"task\":\"charge\",\"key\":\"k\",\"attempt\":1}",
                "{\"task\":\"charge\",\"key\":\"k\",\"attempt\":1,\"snapshot\":{\"version\":null}}"
            })
    void aRecordThatIsNoRequestIsLoggedAndBecomesADeadLetter(String record) {
        shop.open();
        charging();
        String before = shop.stored("a");
        TaskWorker worker = TaskWorker.of(shop.draft(yaml -> yaml).compile());
        byte[] bytes = record == null ? null : record.getBytes(UTF_8);

        Input answer;
        try (CapturedLog log = new CapturedLog()) {
            answer = worker.run("a", TaskRequest.serde().deserializer().deserialize("requests", bytes));
            assertThat(log.lines()).singleElement().asString().contains("order 'a'", "is not a request");
        }
        shop.send("a", answer);

        DeadLetter letter = shop.letters.readValue();
        assertThat(letter.why()).isEqualTo(Why.MALFORMED);
        assertThat(letter.error()).contains("is not a request");
        assertThat(shop.stored("a")).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{\"workflow\":\"other\",\"version\":1}"})
    void aRequestWhoseSnapshotDoesNotRestoreIsLogged(String snapshot) {
        TaskWorker worker = TaskWorker.of(shop.draft(yaml -> yaml).compile());
        String record = "{\"task\":\"charge\",\"key\":\"k\",\"attempt\":1,\"snapshot\":" + snapshot + "}";

        try (CapturedLog log = new CapturedLog()) {
            worker.run("a", TaskRequest.serde().deserializer().deserialize("requests", record.getBytes(UTF_8)));

            assertThat(log.lines()).singleElement().asString().contains("order 'a'", "a request cannot be run");
        }
    }

    @Test
    void aRequestWithNoKeyRunsNoTask() {
        var workflow = withOneAttemptAt(attempt -> shop.checks++);
        shop.open(workflow);
        TaskRequest request = charging();
        shop.checks = 0;
        shop.send(null, TaskWorker.of(workflow).run(null, request));

        assertThat(shop.checks).isZero();
        assertThat(shop.letters.readValue().why()).isEqualTo(Why.MALFORMED);
    }

    @Test
    void theRequestOfAnotherWorkflowIsNotMistakenForThatOfANewerVersion() {
        shop.open(shop.draft(yaml -> yaml.replace("workflow: order", "workflow: other") + "version: 2")
                .compile());

        assertThat(TaskWorker.of(shop.draft(yaml -> yaml).compile()).run("a", charging()))
                .asString()
                .contains("\"failed\"", "belongs to the workflow 'other'");
    }

    @Test
    void aResultThatDoesNotFitFailsItsTaskAndCanStillBeLate() {
        var workflow = withOneAttemptAt(attempt -> Map.of("receipt", Period.ZERO));
        shop.open(workflow);
        Input answer = TaskWorker.of(workflow).run("a", charging());
        shop.send("a", answer, answer);

        assertThat(shop.news()).containsExactly("a attempt-failed Charging", "a applied Closed");
        assertThat(shop.stored("a")).contains("'receipt' must be a string, but is a java.time.Period");

        shop.send("b", Input.start(), PAY, Input.event("cancel"));
        shop.send("b", TaskWorker.of(workflow).run("b", shop.requests.readValue()));
        assertThat(shop.news()).endsWith("b applied Closed", "b late Closed");
    }

    @Test
    void aWorkersLoaderThatThrowsUsesUpNoAttempt() {
        var workflow = withOneAttemptAt(attempt -> Map.of("receipt", "r"));
        shop.open(workflow);
        TaskRequest first = charging();
        shop.send("a", TaskWorker.of(workflow, BROKEN_LOADER).run("a", first));
        shop.pass(ofSeconds(1));
        shop.send("a", TaskWorker.of(workflow, BROKEN_LOADER).run("a", shop.requests.readValue()));
        shop.pass(ofSeconds(1));
        assertThat(shop.requests.isEmpty()).isTrue();
        shop.pass(ofSeconds(60));

        TaskRequest third = shop.requests.readValue();
        assertThat(third).extracting(TaskRequest::key, TaskRequest::attempt).containsExactly(first.key(), 1);
        shop.send("a", TaskWorker.of(workflow).run("a", third));
        assertThat(shop.news()).containsExactly("a applied Paid");
    }

    @Test
    void aWorkersLoaderCanFailTheTaskForGood() {
        var workflow = withOneAttemptAt(attempt -> Map.of("receipt", "r"));
        shop.open(workflow);
        Function<String, Void> loader = id -> {
            throw new PermanentFailureException("no such order");
        };
        shop.send("a", TaskWorker.of(workflow, loader).run("a", charging()));

        assertThat(shop.stored("a")).contains("\"Closed\"", "no such order");
    }

    @Test
    void anAnswerThatMeetsABrokenLoaderIsAskedForAgain() {
        var workflow = withOneAttemptAt(attempt -> Map.of("receipt", "r"));
        shop.open(workflow, id -> shop.broken ? BROKEN_LOADER.apply(id) : null);
        Input answer = TaskWorker.of(workflow).run("a", charging());
        shop.broken = true;
        shop.send("a", answer);
        shop.pass(ofSeconds(60));
        shop.broken = false;
        shop.pass(ofSeconds(60));

        assertThat(shop.requests.isEmpty()).isFalse();
        shop.send("a", TaskWorker.of(workflow).run("a", shop.requests.readValue()));
        assertThat(shop.news()).containsExactly("a applied Paid");
    }
}
