package dev.detent.kafka;

import static dev.detent.kafka.Shop.PAY;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradeTest {
    @AutoClose
    private final Shop old = new Shop();

    @AutoClose
    private final Shop next = new Shop();

    /** Starts an order on one definition, and gives its stores to another. */
    private void deploy(UnaryOperator<String> first, UnaryOperator<String> second, Input... before) {
        old.open(old.draft(first).compile());
        old.send("a", Input.start());
        old.send("a", before);
        next.open(next.draft(second).compile());
        old.instances().all().forEachRemaining(entry -> next.instances().put(entry.key, entry.value));
        old.deadlines().all().forEachRemaining(entry -> next.deadlines().put(entry.key, entry.value));
    }

    @Test
    void theNextInputThatIsNotRefusedUpgradesAnInstanceAndMovesItsDeadline() {
        deploy(
                yaml -> yaml,
                yaml -> yaml.replace("New", "Open")
                                .replace("defer:", "was: New, defer:")
                                .replace("30m", "1h") + "version: 2");
        next.send("a", Input.event("cancel"));
        assertThat(next.stored("a")).isEqualTo(old.stored("a"));
        next.send("a", Input.advance());
        assertThat(next.stored("a")).contains("\"version\":2", "[\"Open\"]");

        next.pass(Duration.ofMinutes(59));
        assertThat(next.news()).containsExactly("a refused Open");
        next.pass(Duration.ofMinutes(1));
        assertThat(next.news()).containsExactly("a applied Closed");
    }

    @Test
    void aStrandedInstanceIsLeftAsItIs() {
        deploy(yaml -> yaml, yaml -> yaml.replace("New", "Open") + "version: 2");
        next.send("a", PAY);

        DeadLetter letter = next.letters.readValue();
        assertThat(letter.why()).isEqualTo(DeadLetter.Why.UNRESTORABLE);
        assertThat(letter.error()).contains("has no state 'New'");
        assertThat(next.stored("a")).isEqualTo(old.stored("a"));
    }

    @Test
    void anOlderVersionKeepsTheSnapshotAndTheDeadlineThatItCannotRestore() {
        deploy(UpgradeTest::withAnotherFirstState, yaml -> yaml);
        next.pass(Duration.ofMinutes(30));

        assertThat(next.letters.readValue().error()).contains("written by version 2");
        assertThat(next.stored("a").lines().findFirst())
                .isEqualTo(old.stored("a").lines().findFirst());
        assertThat(next.deadlines().all()).toIterable().hasSize(1);
    }

    private static String withAnotherFirstState(String yaml) {
        return yaml.replace("New", "Draft") + "version: 2";
    }

    private static String withTaskInNew(String yaml) {
        return yaml.replace("New: {", "New: {task: charge, ")
                        .replace("{from: Charging, on: cancel", "{from: [New, Charging], on: cancel")
                + "version: 2";
    }

    @Test
    void aGainedTaskIsAskedForOnceAnInputLeavesTheInstanceInItsState() {
        deploy(yaml -> yaml, UpgradeTest::withTaskInNew);
        next.send("a", Input.advance());

        assertThat(next.requests.readValuesToList()).map(TaskRequest::task).containsExactly("charge");
    }

    @Test
    void aGainedTaskIsNotAskedForIfTheInputFailsOrLeavesItsState() {
        deploy(yaml -> yaml, UpgradeTest::withTaskInNew);
        next.broken = true;
        next.send("a", PAY);
        assertThat(next.stored("a")).isEqualTo(old.stored("a"));

        next.send("a", Input.event("cancel"));
        assertThat(next.news()).containsExactly("a applied Closed");
        assertThat(next.requests.isEmpty()).isTrue();
    }

    @Test
    void aGainedTimeOutRunsFromTheUpgrade() {
        deploy(yaml -> yaml.replace(" timeout: 30s,", ""), yaml -> yaml + "version: 2", PAY);
        next.send("a", Input.advance());
        next.pass(Duration.ofSeconds(30));
        assertThat(next.requests.isEmpty()).isTrue();

        next.pass(Duration.ofSeconds(1));
        assertThat(next.requests.readValuesToList()).map(TaskRequest::attempt).containsExactly(2);
    }

    @Test
    void aWorkerRunsTheRequestOfANewerVersion() {
        deploy(yaml -> yaml + "version: 2", yaml -> yaml, PAY);

        old.send("a", TaskWorker.of(next.draft(yaml -> yaml).compile()).run("a", old.requests.readValue()));

        assertThat(old.news()).endsWith("a applied Paid");
    }

    @Test
    void aWorkerRunsTheRequestOfAnOlderVersion() {
        deploy(yaml -> yaml, yaml -> yaml, PAY);
        var newer = next.draft(yaml ->
                yaml.replace("Charging", "Billing").replace("Billing: {", "Billing: {was: Charging, ") + "version: 2");

        old.send("a", TaskWorker.of(newer.compile()).run("a", old.requests.readValue()));

        assertThat(old.news()).endsWith("a applied Paid");
    }

    @ParameterizedTest
    @CsvSource({"Charging, Billing, 2, 1", "Charging, Billing, 1, 2", "run: charge, run: bill, 2, 1"})
    void aRequestThatAWorkersVersionCannotRunIsSentAgainAndUsesUpNoAttempt(
            String own, String other, int version, int workerVersion) {
        deploy(yaml -> yaml + "version: " + version, yaml -> yaml, PAY);
        var workers = next.draft(yaml -> yaml.replace(own, other) + "version: " + workerVersion)
                .task("bill", attempt -> Map.of("receipt", "wrong"));
        TaskRequest first = old.requests.readValue();

        old.send("a", TaskWorker.of(workers.compile()).run("a", first));
        old.pass(Duration.ofSeconds(1));

        assertThat(old.news()).endsWith("a applied Charging");
        assertThat(old.requests.readValue())
                .extracting(TaskRequest::key, TaskRequest::attempt)
                .containsExactly(first.key(), 1);
    }

    @Test
    void aDueStepThatFailsForAnotherCauseIsAnotherDeadLetter() {
        deploy(UpgradeTest::withAnotherFirstState, yaml -> yaml);
        next.pass(Duration.ofMinutes(30));
        old.instances().put("a", next.instances().get("a"));
        old.broken = true;
        old.pass(Duration.ofMinutes(31));

        assertThat(old.letters.readValue().why()).isEqualTo(DeadLetter.Why.STEP_FAILED);
    }
}
