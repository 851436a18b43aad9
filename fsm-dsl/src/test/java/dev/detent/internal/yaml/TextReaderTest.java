package dev.detent.internal.yaml;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

class TextReaderTest {
    private static final List<String> PIECES = List.of(
            "a",
            "key: ",
            "\uD83D\uDE00",
            "é",
            " ",
            "  ",
            "\n",
            "\n",
            "\r\n",
            "\r",
            "\u2028",
            "\uFEFF",
            "\t",
            "- ",
            "[",
            "]",
            "{",
            "}",
            ", ",
            "'a b'",
            "\"\\n\"",
            "\"",
            "|\n ",
            ">-\n ",
            " #",
            "&x ",
            "*x ",
            "---\n");

    private static final Pattern TAB_AFTER_BRACKET = Pattern.compile("(?s)[\\[{].*\t");

    private static Stream<String> randomTexts() {
        Random random = new Random(1);
        return Stream.generate(() -> random.ints(random.nextInt(12), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(joining("", "", "\n")))
                .limit(5_000);
    }

    /** The one exception is a text that SnakeYAML refuses, and that may have a tab between brackets. */
    @Test
    void givesTheEventsAndPlacesOfSnakeYamlsOwnReader() {
        randomTexts().forEach(yaml -> {
            List<String> expected = events(new StreamReader(yaml));
            boolean accepted = expected.get(expected.size() - 1).startsWith("<");
            if (accepted || !TAB_AFTER_BRACKET.matcher(yaml).find()) {
                assertThat(events(new TextReader(yaml))).as(yaml).isEqualTo(expected);
            }
        });
    }

    @Test
    void readsATabBetweenBracketsAsSnakeYamlReadsASpace() {
        randomTexts()
                .map(text -> "[" + text.replaceAll("[]}]", "") + "]")
                .forEach(yaml -> assertThat(events(new TextReader(yaml)))
                        .as(yaml)
                        .map(event -> event.replace('\t', ' '))
                        .isEqualTo(events(new StreamReader(yaml.replace('\t', ' ')))));
    }

    private static List<String> events(StreamReader reader) {
        Parser parser = new ParserImpl(reader, new LoaderOptions());
        List<String> events = new ArrayList<>();
        try {
            while (!parser.checkEvent(Event.ID.StreamEnd)) {
                Event event = parser.getEvent();
                events.add(event + place(event.getStartMark()) + place(event.getEndMark()));
            }
        } catch (MarkedYAMLException e) {
            events.add(e.getContext() + place(e.getProblemMark()));
        }
        return events;
    }

    private static String place(Mark mark) {
        return " " + mark.getLine() + ":" + mark.getColumn();
    }
}
