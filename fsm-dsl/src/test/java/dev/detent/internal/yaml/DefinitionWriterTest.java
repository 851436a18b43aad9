package dev.detent.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.TextInput;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DefinitionWriterTest {
    private static final List<String> PIECES = List.of(
            "a",
            "on",
            "null",
            "~",
            "010",
            "1e3",
            "<<",
            "=",
            " ",
            "\t",
            "\n",
            "\r",
            "\0",
            "\u007F",
            "\u0085",
            "\u00A0",
            "\u2028",
            "\uFEFF",
            "\uFFFF",
            "\uD83D\uDE00",
            "支",
            "-",
            "---",
            "...",
            "?",
            ":",
            ",",
            "[",
            "}",
            "#",
            "&",
            "*",
            "!",
            "|",
            ">",
            "'",
            "\"",
            "%",
            "@",
            "`",
            "\\",
            "long ".repeat(250));

    private static final String EVERYWHERE = """
            workflow: _
            data: {field: {type: [_], default: _}}
            states: {_: {description: _, states: {inner: {tags: _}}}}
            events: {_: {n: int}}
            transitions: {from: _, on: _, reason: _, emit: [_, _]}
            """;

    @Test
    void anyTextIsReadBackAsItWas() {
        Random random = new Random(1);
        Stream<String> joined = Stream.generate(() -> random.ints(2 + random.nextInt(2), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining()));

        Stream.concat(PIECES.stream(), joined.limit(500)).forEach(text -> {
            String escaped = text.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining("", "\"", "\""));
            String written = DefinitionWriter.write(
                    read(EVERYWHERE.replace("{_:", "{? _ :").replace("_", escaped)));

            assertThat(texts(read(written))).as(written).containsOnly(text);
        });
    }

    private static Definition read(String yaml) {
        Findings findings = new Findings();
        var definition = new YamlSource(TextInput.text(yaml)).read(Limits.DEFAULT, findings);
        assertThat(findings.list()).as(yaml).isEmpty();
        return definition.orElseThrow();
    }

    private static List<String> texts(Definition definition) {
        Transition transition = definition.transitions().get(0);
        return List.of(
                definition.name().text(),
                definition.schema().data().get(0).allowed().get(0),
                String.valueOf(definition.schema().data().get(0).defaultValue()),
                definition.states().get(0).name().text(),
                definition.states().get(0).description(),
                definition.allStates().get(1).tags().get(0),
                definition.allEvents().get(0).text(),
                transition.sources().get(0).text(),
                transition.reason().written(),
                transition.effects().get(1).name().text());
    }
}
