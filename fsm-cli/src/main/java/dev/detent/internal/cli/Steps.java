package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.model.Durations;
import dev.detent.internal.step.Cue;
import dev.detent.internal.yaml.ValueReader;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the steps of {@code fsm run}. */
final class Steps {
    private static final Pattern GUARD = Pattern.compile("(?s)guard:(.*)=(true|false)");

    private final Set<String> heads = new HashSet<>();
    private final Set<String> events;
    private final Set<String> guards;
    private final Limits limits;

    Steps(Set<String> events, Set<String> tasks, Set<String> guards, Limits limits) {
        this.guards = guards;
        this.events = events;
        this.limits = limits;
        heads.addAll(events);
        tasks.forEach(task -> heads.addAll(List.of("done:" + task, "failed:" + task)));
    }

    /** A text that is an event's name is that event, whatever else it looks like. */
    Cue parse(String text) {
        String step = heads.contains(text) ? text : text.strip();
        if (heads.contains(step)) {
            return cue(step, null);
        }
        if (step.matches("(?s)\\+\\s*[-0-9Pp].*")) {
            return Cue.waiting(Durations.parse(step.substring(1).strip())
                    .orElseThrow(() -> new WrongCallException(
                            "the step " + quote(step) + " is no duration; after the +, " + Durations.FORMS)));
        }
        Matcher guard = GUARD.matcher(step);
        if (guard.matches()) {
            requireGuard(guard.group(1));
            return Cue.of(guard.group(2).equals("true") ? Cue.Kind.HOLDS : Cue.Kind.FAILS, guard.group(1), null);
        }
        int brace = step.indexOf('{');
        for (int later = brace; later >= 0; later = step.indexOf('{', later + 1)) {
            if (heads.contains(step.substring(0, later).strip())) {
                brace = later;
                break;
            }
        }
        return brace < 0
                ? cue(step, null)
                : cue(step.substring(0, brace).strip(), map("the step " + quote(step), step.substring(brace), limits));
    }

    private Cue cue(String head, @Nullable Map<String, Object> payload) {
        if (head.equals("context:") && payload != null && !events.contains(head)) {
            return Cue.of(Cue.Kind.CONTEXT, "", payload);
        }
        if (events.contains(head) || !head.matches("(?s)(done|failed):.*")) {
            return Cue.of(Cue.Kind.EVENT, head, payload);
        }
        String task = head.substring(head.indexOf(':') + 1);
        return Cue.of(
                head.startsWith("done") ? Cue.Kind.DONE : Cue.Kind.FAILED,
                heads.contains(head) ? task : task.strip(),
                payload);
    }

    void requireGuard(String name) {
        if (!guards.contains(name)) {
            throw new WrongCallException(
                    "unknown guard " + quote(name) + "; " + Suggestion.help(name, guards, "guards"));
        }
    }

    static Map<String, Object> map(String what, String text, Limits limits) {
        try {
            return ValueReader.map(text, limits);
        } catch (BadValueException bad) {
            throw new WrongCallException("in " + what + ", " + bad.getMessage());
        }
    }
}
