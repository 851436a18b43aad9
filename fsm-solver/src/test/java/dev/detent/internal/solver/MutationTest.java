package dev.detent.internal.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Plants single mistakes in the example workflows, and prints how many the checks and the examples' rules catch. */
class MutationTest {
    private static final Path EXAMPLES = Path.of("..", "fsm-examples", "workflows");
    private static final Pattern COMPARISON = Pattern.compile("<=|>=|==|!=|<|>");
    private static final Map<String, String> OPPOSITES =
            Map.of("<=", ">", ">=", "<", "==", "!=", "!=", "==", "<", ">=", ">", "<=");

    private final Yaml yaml = new Yaml(
            new SafeConstructor(new LoaderOptions()),
            new Representer(new DumperOptions()),
            new DumperOptions(),
            new Resolver() {
                @Override
                protected void addImplicitResolvers() {
                    addImplicitResolver(Tag.NULL, EMPTY, null);
                    addImplicitResolver(Tag.NULL, NULL, "n");
                }
            });

    /** The number of mutants of each kind, and of those that are caught. */
    private final Map<String, int[]> counts = new TreeMap<>();

    @TempDir
    private Path folder;

    static List<Path> examples() throws IOException {
        try (Stream<Path> all = Files.list(EXAMPLES)) {
            return all.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExampleHasNoFinding(Path file) {
        assertThat(Checked.of(file).codes()).isEmpty();
    }

    @Test
    @EnabledIfSystemProperty(named = "detent.mutations", matches = "true", disabledReason = "it takes a minute")
    void mostMistakesInTheExamplesAreCaught() throws IOException {
        List<Path> files = examples();
        for (Path file : files) {
            Files.copy(file, folder.resolve(file.getFileName()));
        }
        for (Path file : files) {

            mutate(file.getFileName().toString(), yaml.load(Files.readString(file)));
        }

        counts.forEach((kind, count) -> System.out.printf("%s: %d of %d caught%n", kind, count[1], count[0]));
        assertThat(counts).hasSize(4);
        assertThat(counts.values().stream()
                        .mapToInt(count -> 2 * count[1] - count[0])
                        .sum())
                .isPositive();
    }

    @SuppressWarnings("unchecked") // The examples write their transitions as a list of maps.
    private void mutate(String name, Map<String, Object> workflow) throws IOException {
        List<Map<String, Object>> transitions =
                (List<Map<String, Object>>) workflow.getOrDefault("transitions", List.of());
        List<Object> targets = transitions.stream()
                .map(transition -> transition.get("to"))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        for (Map<String, Object> transition : transitions) {
            Map<String, Map<String, Object>> mutants = new LinkedHashMap<>(Map.of("dropped transition", Map.of()));
            if (transition.containsKey("to")) {
                mutants.put(
                        "swapped target",
                        with(
                                transition,
                                "to",
                                targets.get((targets.indexOf(transition.get("to")) + 1) % targets.size())));
            }
            if (transition.containsKey("set")) {
                mutants.put("dropped set", with(transition, "set", null));
            }
            Matcher comparison = COMPARISON.matcher(String.valueOf(transition.get("if")));
            if (comparison.find()) {
                mutants.put(
                        "flipped comparison",
                        with(transition, "if", comparison.replaceFirst(OPPOSITES.get(comparison.group()))));
            }
            for (var mutant : mutants.entrySet()) {
                var changed = transitions.stream()
                        .map(own -> own == transition ? mutant.getValue() : own)
                        .filter(own -> !own.isEmpty())
                        .toList();
                boolean isCaught = !Checked.of(Files.writeString(
                                folder.resolve("mutant.yaml"), yaml.dump(with(workflow, "transitions", changed))))
                        .codes()
                        .isEmpty();
                counts.merge(mutant.getKey(), new int[] {1, isCaught ? 1 : 0}, (sum, one) ->
                        new int[] {sum[0] + one[0], sum[1] + one[1]});
                if (!isCaught) {
                    System.out.println("survives in " + name + ": " + mutant.getKey() + " " + transition);
                }
            }
        }
        assertThat(Checked.of(Files.writeString(folder.resolve("mutant.yaml"), yaml.dump(workflow)))
                        .codes())
                .as("%s, written again", name)
                .isEmpty();
    }

    private static Map<String, Object> with(Map<String, Object> map, String key, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(map);
        changed.compute(key, (same, old) -> value);
        return changed;
    }
}
