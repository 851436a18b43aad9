package dev.detent.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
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

    @Test
    void givesTheEventsAndPlacesOfSnakeYamlsOwnReader() {
        Random random = new Random(1);
        for (int round = 0; round < 5_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(12), 0, PIECES.size()).forEach(piece -> text.append(PIECES.get(piece)));
            String yaml = text.append('\n').toString();

            assertThat(events(new TextReader(yaml))).as(yaml).isEqualTo(events(new StreamReader(yaml)));
        }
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
