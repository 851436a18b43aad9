package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Diagnostic;
import dev.detent.Instance;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The compiled table, merged or not, and saved and restored at every step, behaves as the written workflow does. */
class RandomWorkflowsTest {
    private static final int WORKFLOWS = 600;
    private static final int STEPS = 30;

    @Test
    void theTableAgreesWithAPlainInterpreter() {
        int compiled = 0;
        int merged = 0;
        for (int seed = 0; seed < WORKFLOWS; seed++) {
            RandomWorkflow written = RandomWorkflow.of(new Random(seed));
            List<String> errors = Journal.draft(written.yaml()).check().stream()
                    .filter(found -> found.severity() == Diagnostic.Severity.ERROR)
                    .map(Diagnostic::code)
                    .toList();
            assertThat(errors).as("seed %d", seed).allMatch("eventless-loop"::equals);
            if (errors.isEmpty()) {
                var minimal = Journal.draft(written.yaml()).minimize().compile();
                compare(written, Journal.draft(written.yaml()).compile(), List.of(), seed);
                compare(written, minimal, minimal.minimization().redundant(), seed);
                compiled++;
                merged += minimal.minimization().redundant().isEmpty() ? 0 : 1;
            }
        }
        assertThat(compiled).isGreaterThan(WORKFLOWS / 2);
        assertThat(merged).isGreaterThan(WORKFLOWS / 20);
    }

    private static void compare(
            RandomWorkflow written, Workflow<String, String, Journal> workflow, List<List<String>> merged, int seed) {
        Random random = new Random(seed);
        Journal expected = new Journal();
        Journal actual = new Journal();
        Oracle oracle = new Oracle(written, expected);
        if (oracle.start().equals("failed")) {
            assertThatThrownBy(() -> workflow.start(actual))
                    .as("seed %d", seed)
                    .isInstanceOf(StepFailedException.class);
            return;
        }
        Instance<String, String, Journal> instance = workflow.start(actual);
        for (int step = 0; step < STEPS; step++) {
            for (String guard : List.of("g", "h")) {
                boolean holds = random.nextBoolean();
                Stream.of(expected, actual).forEach(journal -> journal.set(guard, holds));
            }
            String event = RandomWorkflow.EVENTS.get(random.nextInt(RandomWorkflow.EVENTS.size()));
            instance = workflow.restore(instance.snapshot(), actual);

            assertThat(send(instance, event)).as("seed %d", seed).isEqualTo(oracle.send(event));
            assertThat(actual.take()).as("seed %d", seed).isEqualTo(expected.take());
            String survivor = merged.stream()
                    .filter(group -> group.contains(oracle.state()))
                    .map(group -> group.get(0))
                    .findFirst()
                    .orElse(oracle.state());
            assertThat(instance.state()).as("seed %d", seed).isEqualTo(survivor);
        }
    }

    private static String send(Instance<String, String, Journal> instance, String event) {
        try {
            return instance.fire(event) instanceof Outcome.Applied<String, String> applied
                    ? applied.emitted().toString()
                    : "refused";
        } catch (StepFailedException endless) {
            return "failed";
        }
    }
}
