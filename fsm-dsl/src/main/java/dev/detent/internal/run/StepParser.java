package dev.detent.internal.run;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.expr.StringLiterals;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.time.Durations;
import dev.detent.internal.yaml.ValueReader;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the steps of {@code fsm run}. */
public final class StepParser {
    private static final Pattern GUARD = Pattern.compile("(?s)guard:(.*)=(true|false)");

    /** A key is quoted if it is empty or contains a space. */
    private static final Pattern CHILD = Pattern.compile("(?s)child:\\s*(\"(?:[^\"\\\\]|\\\\.)*+\"|\\S+)\\s*(.*)");

    private final Set<String> stepNames = new HashSet<>();
    private final Set<String> events;
    private final Set<String> guards;
    private final boolean masksValues;
    private final Limits limits;

    /**
     * Creates a parser for the steps of one workflow.
     *
     * @param masksValues whether the workflow has sensitive fields, so that a map which cannot be read must not be
     *     quoted
     */
    StepParser(Set<String> events, Set<String> tasks, Set<String> guards, boolean masksValues, Limits limits) {
        this.masksValues = masksValues;
        this.guards = guards;
        this.events = events;
        this.limits = limits;
        stepNames.addAll(events);
        tasks.forEach(task -> stepNames.addAll(List.of("done:" + task, "failed:" + task)));
    }

    /**
     * Returns the stimulus that a step's text stands for. A text that equals an event's name is always that event, even
     * if the text looks like another kind of step.
     */
    public Stimulus parse(String text) {
        String step = stepNames.contains(text) ? text : text.strip();
        if (stepNames.contains(step)) {
            return stimulus(step, null);
        }
        Matcher child = CHILD.matcher(step);
        if (child.matches()) {
            return forChild(child.group(1), child.group(2));
        }
        if (step.matches("(?s)\\+\\s*[-0-9Pp].*")) {
            return passing(Stimulus.Kind.WAIT, "+", step);
        }
        if (step.startsWith("outage:") && step.indexOf('{') < 0) {
            return passing(Stimulus.Kind.OUTAGE, "outage:", step);
        }

        Matcher guard = GUARD.matcher(step);
        if (guard.matches()) {
            requireGuard(guard.group(1));
            return Stimulus.of(
                    guard.group(2).equals("true") ? Stimulus.Kind.GUARD_TRUE : Stimulus.Kind.GUARD_FALSE,
                    guard.group(1),
                    null);
        }
        int brace = step.indexOf('{');
        for (int later = brace; later >= 0; later = step.indexOf('{', later + 1)) {
            if (stepNames.contains(step.substring(0, later).strip())) {
                brace = later;
                break;
            }
        }
        return brace < 0
                ? stimulus(step, null)
                : stimulus(
                        step.substring(0, brace).strip(),
                        parseMap(
                                "the step "
                                        + quote(masksValues ? step.substring(0, brace) + SensitiveValues.MASK : step),
                                step.substring(brace)));
    }

    private Stimulus forChild(String written, String step) {
        if (step.isEmpty()) {
            throw new BadValueException("the step " + quote("child:" + written)
                    + " gives the child nothing; write both as one argument, as in "
                    + MessageText.forShell("child:" + written + " approve"));
        }
        Stimulus own = parse(step);
        if (own.kind() == Stimulus.Kind.EVENT
                && own.child().isEmpty()
                && own.name().startsWith("end:")
                && !events.contains(own.name())) {
            own = Stimulus.of(
                    Stimulus.Kind.END, own.name().substring("end:".length()).strip(), own.payload());
        }
        return own.forChild(
                written.startsWith("\"") && written.length() > 1 && written.endsWith("\"")
                        ? StringLiterals.read(written).orElse(written)
                        : written);
    }

    private static Stimulus passing(Stimulus.Kind kind, String prefix, String step) {
        return Stimulus.passing(
                kind,
                Durations.parseDelay(step.substring(prefix.length()).strip())
                        .orElseThrow(() -> new BadValueException("the step " + quote(step)
                                + " is not a duration; after the " + prefix + ", " + Durations.FORMS)));
    }

    private Stimulus stimulus(String head, @Nullable Map<String, Object> payload) {
        if (head.equals("context:") && payload != null && !events.contains(head)) {
            return Stimulus.of(Stimulus.Kind.CONTEXT, "", payload);
        }
        if (events.contains(head) || !head.matches("(?s)(done|failed):.*")) {
            return Stimulus.of(Stimulus.Kind.EVENT, head, payload);
        }
        String task = head.substring(head.indexOf(':') + 1);
        return Stimulus.of(
                head.startsWith("done") ? Stimulus.Kind.DONE : Stimulus.Kind.FAILED,
                stepNames.contains(head) ? task : task.strip(),
                payload);
    }

    public void requireGuard(String name) {
        if (!guards.contains(name)) {
            throw new BadValueException(
                    "unknown guard " + quote(name) + "; " + NameSuggester.help(name, guards, "guards"));
        }
    }

    public Map<String, Object> parseMap(String what, String text) {
        try {
            return ValueReader.map(text, limits);
        } catch (BadValueException bad) {
            throw new BadValueException("in " + what + ", "
                    + (masksValues
                            ? "the values are not a map such as {amount: 5}, with a space after each colon"
                            : bad.getMessage()));
        }
    }
}
