package dev.detent.internal.yaml;

import dev.detent.internal.input.ReadingBudget;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Distinguishes a workflow, even if it has mistakes, from other YAML and JSON by the keys at the top level. */
final class YamlRecognizer {
    private static final Set<String> WORKFLOW_KEYS = Set.of("states", "transitions", "pattern");

    /** Finds a key of a workflow in text that cannot be parsed. */
    private static final Pattern UNPARSED_KEY =
            Pattern.compile("(?im)(\\b(states|transitions)|^(pattern|workflow)|\"pattern)[\"']?\\s*:");

    private int depth;
    private boolean rootIsMap;

    /** The number of keys and values of the root map that have begun so far. */
    private int children;

    private String key = "";

    private YamlRecognizer() {}

    /** Returns false only if the text is clearly something other than a workflow. */
    static boolean mayBeWorkflow(String text) {
        YamlRecognizer recognizer = new YamlRecognizer();
        Parser parser = new ParserImpl(TextReader.ofFile(text), new LoaderOptions());
        try {
            while (!parser.checkEvent(Event.ID.StreamEnd)) {
                if (recognizer.indicatesWorkflow(parser.getEvent()) || recognizer.depth > ReadingBudget.MAX_DEPTH) {
                    return true;
                }
            }
            return false;
        } catch (YAMLException | NumberFormatException malformed) {
            // Templates of settings files are not valid YAML either, but they begin with keys of their own.
            return recognizer.key.isEmpty() || UNPARSED_KEY.matcher(text).find();
        }
    }

    private boolean indicatesWorkflow(Event event) {
        boolean shows = false;
        if (event instanceof NodeEvent && depth == 0) {
            rootIsMap = event.is(Event.ID.MappingStart);
            children = 0;
        } else if (event instanceof NodeEvent && depth == 1 && rootIsMap) {
            if (children++ % 2 == 0) {
                key = event instanceof ScalarEvent name ? name.getValue().toLowerCase(Locale.ROOT) : "";
                shows = WORKFLOW_KEYS.contains(key);
            } else {
                // A service's settings may have a map under 'workflow', where a workflow has its name.
                shows = key.equals("workflow") && event instanceof ScalarEvent;
            }
        }
        if (event instanceof CollectionStartEvent) {
            depth++;
        } else if (event instanceof CollectionEndEvent) {
            depth--;
        }
        return shows;
    }
}
