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
import org.yaml.snakeyaml.scanner.Scanner;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.Token;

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

            assertThat(events(new TextReader(yaml)))
                    .as(yaml)
                    .isEqualTo(events(new StreamReader(withSpacesBetweenBrackets(yaml))));
        }
    }

    /** Puts a space in place of each tab between brackets at which SnakeYAML's own reader makes the scanner stop. */
    private static String withSpacesBetweenBrackets(String yaml) {
        Scanner scanner = new ScannerImpl(new StreamReader(yaml), new LoaderOptions());
        try {
            while (!scanner.checkToken(Token.ID.StreamEnd)) {
                scanner.getToken();
            }
        } catch (MarkedYAMLException e) {
            // The scanner stops on the tab, or on a space straight after it.
            int stop = yaml.offsetByCodePoints(0, e.getProblemMark().getIndex());
            int at = yaml.startsWith("\t ", stop - 1) ? stop - 1 : stop;
            if (e.getProblem().contains("cannot start any token")
                    && yaml.startsWith("\t", at)
                    && endsBetweenBrackets(yaml.substring(0, at))) {
                return withSpacesBetweenBrackets(yaml.substring(0, at) + " " + yaml.substring(at + 1));
            }
        }
        return yaml;
    }

    private static boolean endsBetweenBrackets(String yaml) {
        Scanner scanner = new ScannerImpl(new StreamReader(yaml), new LoaderOptions());
        int open = 0;
        try {
            while (!scanner.checkToken(Token.ID.StreamEnd)) {
                open += switch (scanner.getToken().getTokenId()) {
                    case FlowMappingStart, FlowSequenceStart -> 1;
                    case FlowMappingEnd, FlowSequenceEnd -> -1;
                    default -> 0;
                };
            }
        } catch (MarkedYAMLException keyWithoutColon) {
            return false;
        }
        return open > 0;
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
