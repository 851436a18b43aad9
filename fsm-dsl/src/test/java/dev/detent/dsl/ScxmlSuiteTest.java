package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.detent.Instance;
import dev.detent.Limit;
import dev.detent.testing.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;

/** Runs cases of scxml-test-framework: a document, and beside it the active leaves expected after each event. */
class ScxmlSuiteTest {
    private static final Path AGAINST_THE_STANDARD = Path.of("more-parallel", "test10.scxml");

    static List<Path> documents() throws IOException {
        return documentsIn("detent.scxml");
    }

    static List<Path> documentsWithSendAndData() throws IOException {
        return documentsIn("detent.scxml-send");
    }

    private static List<Path> documentsIn(String property) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty(property)))) {
            return files.filter(file -> file.toString().endsWith(".scxml"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("documents")
    @EnabledIfSystemProperty(named = "detent.scxml", matches = ".+")
    void passesThroughTheExpectedConfigurations(Path document) throws IOException {
        play(document);
    }

    @ParameterizedTest
    @MethodSource("documentsWithSendAndData")
    @EnabledIfSystemProperty(named = "detent.scxml-send", matches = ".+")
    void soDoesADocumentWithSendAndData(Path document) throws IOException {
        assumeFalse(document.endsWith(AGAINST_THE_STANDARD), "the case's expectation is not the standard's");
        play(document);
    }

    /**
     * The case expects that a region's transition to itself does not leave the parallel state. In the standard's {@code
     * findLCCA} it does, and the comments of the case's own document say so too.
     */
    @Test
    @EnabledIfSystemProperty(named = "detent.scxml-send", matches = ".+")
    void followsTheStandardWhereACaseDoesNot() {
        Path document = Path.of(System.getProperty("detent.scxml-send")).resolve(AGAINST_THE_STANDARD);
        Instance<String, String, Void> instance =
                Workflows.load(document).compile().start();

        instance.fire("t1");
        assertThat(instance.data()).containsEntry("x", 6L);
        instance.fire("t2");
        instance.fire("t3");
        assertThat(instance.states()).containsExactly("d");
    }

    private static void play(Path document) throws IOException {
        String json = Files.readString(Path.of(document.toString().replaceFirst("scxml$", "json")));
        // JSON is YAML, but for tabs.
        Map<?, ?> script = new Yaml().load(json.replace('\t', ' '));
        ManualClock clock = new ManualClock();
        Instance<String, String, Void> instance =
                Workflows.load(document).clock(clock).compile().start();
        Instance<String, String, Void> onBitSets = Workflows.load(document)
                .clock(clock)
                .limit(Limit.TABLE_ROWS, 1)
                .compile()
                .start();

        assertLeaves(instance, script.get("initialConfiguration"), "the start");
        for (Object item : (List<?>) script.get("events")) {
            Map<?, ?> step = (Map<?, ?>) item;
            String event = (String) ((Map<?, ?>) step.get("event")).get("name");
            if (step.get("after") instanceof Integer millis) {
                clock.advance(Duration.ofMillis(millis));
            }
            assertThat(onBitSets.fire(event)).hasToString(instance.fire(event).toString());
            assertThat(onBitSets.snapshot()).isEqualTo(instance.snapshot());
            assertLeaves(instance, step.get("nextConfiguration"), event);
        }
    }

    private static void assertLeaves(Instance<String, String, Void> instance, Object expected, String when) {
        assertThat(instance.states())
                .as("after %s", when)
                .containsExactlyInAnyOrderElementsOf(
                        ((List<?>) expected).stream().map(String.class::cast).toList());
    }
}
