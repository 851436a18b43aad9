package dev.detent.internal.draw;

import static java.util.stream.Collectors.joining;

import dev.detent.dsl.Workflows;
import dev.detent.model.WorkflowModel;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Workflows to draw, compiled with no Java behind their names. */
final class Charts {
    static final Path PLAYER = Path.of("src/test/resources/player.yaml");

    private Charts() {}

    static WorkflowModel of(String yaml) {
        return Workflows.parse("workflow: w\n" + yaml).model();
    }

    static WorkflowModel of(Path file) {
        return Workflows.load(file).model();
    }

    /** The text is the name of both a state and an event. */
    static WorkflowModel naming(String name) {
        String quoted = name.codePoints().mapToObj("\\U%08x"::formatted).collect(joining("", "\"", "\""));
        return of("states: [A, %1$s]\ntransitions: [{from: A, on: %1$s, to: %1$s}]".formatted(quoted));
    }

    /** As in {@code [s0, s1, s2]}. */
    static String names(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).collect(joining(", ", "[", "]"));
    }
}
