package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Instance;
import dev.detent.Limit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;

/** Runs cases of scxml-test-framework: a document, and beside it the active leaves expected after each event. */
@EnabledIfSystemProperty(named = "detent.scxml", matches = ".+")
class ScxmlSuiteTest {
    static List<Path> documents() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("detent.scxml")))) {
            return files.filter(file -> file.toString().endsWith(".scxml"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("documents")
    void passesThroughTheExpectedConfigurations(Path document) throws IOException {
        String json = Files.readString(Path.of(document.toString().replaceFirst("scxml$", "json")));
        // JSON is YAML, but for tabs.
        Map<?, ?> script = new Yaml().load(json.replace('\t', ' '));

        Instance<String, String, Void> instance =
                Workflows.load(document).compile().start();
        Instance<String, String, Void> onBitSets =
                Workflows.load(document).limit(Limit.TABLE_ROWS, 1).compile().start();
        assertLeaves(instance, script.get("initialConfiguration"), "the start");
        for (Object item : (List<?>) script.get("events")) {
            Map<?, ?> step = (Map<?, ?>) item;
            String event = (String) ((Map<?, ?>) step.get("event")).get("name");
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
