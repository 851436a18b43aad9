package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Instance;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.testing.ManualClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares translated executable content with a plain run of it, both as SCXML and as the YAML that a store keeps. */
class RandomContentTest {
    private static final int SEEDS = 300;

    private static String chart(String content, boolean isOnEntry) {
        String data = RandomContent.VARIABLES.stream()
                .map("<data id='%s' expr='3'/>"::formatted)
                .collect(Collectors.joining());
        String noting = RandomContent.EVENTS.stream()
                .map(
                        "<transition event='%1$s'><assign location='taken' expr='taken + \"%1$s\"'/></transition>"
                                ::formatted)
                .collect(Collectors.joining());
        return Charts.document("""
                <datamodel>%s<data id='taken' expr='""'/></datamodel>
                <state id='before'><transition event='go' target='after'>%s</transition></state>
                <state id='after'><onentry>%s</onentry>%s</state>
                <state id='other'/>
                """.formatted(data, isOnEntry ? "" : content, isOnEntry ? content : "", noting));
    }

    @Test
    void contentDoesWhatItDoesInEcmaScriptOrFailsBeyondFifteenDigits(@TempDir Path folder) {
        int compared = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            var content = new RandomContent(new Random(seed * 7919L)).block(seed % 4, 6);
            RandomContent.Session expected = new RandomContent.Session();
            RandomContent.VARIABLES.forEach(variable -> expected.data.put(variable, 3.0));
            content.meaning().accept(expected);
            String document = chart(content.text(), seed % 3 == 0);
            ManualClock clock = new ManualClock();
            Workflow<String, String, Void> workflow =
                    new Charts(folder).whole(document).clock(clock).compile();
            String stored = CompiledWorkflow.of(workflow).definitionText();

            compared += agrees(workflow, clock, expected, document) ? 1 : 0;
            if (!stored.startsWith("<")) {
                compared += agrees(Workflows.parse(stored).clock(clock).compile(), clock, expected, stored) ? 1 : 0;
            }
        }
        assertThat(compared).isGreaterThan(SEEDS * 3 / 2);
    }

    /** Asserts that the workflow gives the expected result. Returns false if its step fails, and may fail. */
    private static boolean agrees(
            Workflow<String, String, Void> workflow, ManualClock clock, RandomContent.Session expected, String text) {
        Instance<String, String, Void> instance = workflow.start();
        try {
            instance.fire("go");
        } catch (StepFailedException failure) {
            assertThat(expected.hasLeftRange).as("%s%n%s", failure, text).isTrue();
            return false;
        }
        clock.advance(Duration.ofMinutes(1));
        instance.advance();

        Stream<String> sent = expected.sent.stream()
                .sorted(Comparator.comparingInt(RandomContent.Sent::seconds))
                .map(RandomContent.Sent::event);
        Map<String, Object> data = new HashMap<>();
        data.put("taken", Stream.concat(expected.raised.stream(), sent).collect(Collectors.joining()));
        expected.data.forEach((variable, value) -> data.put(variable, value.longValue()));
        assertThat(instance.data()).as(text).containsAllEntriesOf(data);
        return true;
    }
}
