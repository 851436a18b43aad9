package dev.detent.internal.draw;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.compile.Compiler;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.yaml.YamlSource;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Workflows to draw, compiled with no Java behind their names. */
final class Charts {
    static final Path PLAYER = Path.of("src/test/resources/player.yaml");

    private Charts() {}

    static Compilation of(String yaml) {
        return compile(new YamlSource(TextInput.text("workflow: w\n" + yaml)));
    }

    static Compilation of(Path file) {
        return compile(new YamlSource(TextInput.file(file)));
    }

    /** The text is the name of both a state and an event. */
    static Compilation naming(String name) {
        String quoted = name.codePoints().mapToObj("\\U%08x"::formatted).collect(joining("", "\"", "\""));
        return of("states: [A, %1$s]\ntransitions: [{from: A, on: %1$s, to: %1$s}]".formatted(quoted));
    }

    /** As in {@code [s0, s1, s2]}. */
    static String names(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).collect(joining(", ", "[", "]"));
    }

    private static Compilation compile(YamlSource source) {
        Findings findings = new Findings();
        return source.read(Limits.DEFAULT, findings)
                .flatMap(definition -> Compiler.compile(definition, Limits.DEFAULT, findings))
                .orElseThrow(() -> new AssertionError(findings.list()));
    }
}
