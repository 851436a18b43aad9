package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.yaml.ValueReader;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step of {@code fsm run}: an event, with a payload if a map follows it.
 *
 * @param payload null if there is none
 */
record Step(String event, @Nullable Map<String, Object> payload) {
    /** A text that is an event's name is that event, whatever else it looks like. */
    static Step parse(String text, Set<String> events, Limits limits) {
        String step = events.contains(text) ? text : text.strip();
        if (events.contains(step)) {
            return new Step(step, null);
        }
        if (step.matches("(?s)\\+\\s*[0-9P].*|(done|failed):.*")) {
            throw new WrongCallException(
                    "the step " + quote(step) + " needs timers or tasks, which are not supported yet");
        }
        int brace = step.indexOf('{');
        for (int later = brace; later >= 0; later = step.indexOf('{', later + 1)) {
            if (events.contains(step.substring(0, later).strip())) {
                brace = later;
                break;
            }
        }
        return brace < 0
                ? new Step(step, null)
                : new Step(
                        step.substring(0, brace).strip(),
                        map("the step " + quote(step), step.substring(brace), limits));
    }

    static Map<String, Object> map(String what, String text, Limits limits) {
        try {
            return ValueReader.map(text, limits);
        } catch (BadValueException bad) {
            throw new WrongCallException("in " + what + ", " + bad.getMessage());
        }
    }
}
