package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The labels, descriptions and notes of a text diagram, which are interpreted once the whole diagram has been read. */
final class DiagramTexts {
    /** The ways to write a text on a state. */
    enum Role {
        ALIAS,
        DESCRIPTION,
        NOTE
    }

    record StateText(Vertex state, Role role, List<String> lines, SourceSpan place) {}

    private static final Pattern SLASH_IN_A_WORD = Pattern.compile("(?:[^/(]|\\([^)]*+\\))*+/");
    private static final Pattern ACTIVITY = Pattern.compile("(?i)(?:on[ _]?+)?+(entry|enter|exit|do) *+/ *+(.++)");
    private static final Pattern DEFERRAL = Pattern.compile("([\\p{L}\\p{N}_]++)(?:\\(\\))?+ *+/ *+defer");

    /** Matches a line that may say what a state does, in a notation that prose has too. */
    private static final Pattern POSSIBLE_BEHAVIOUR =
            Pattern.compile("(?i)^(?:on[ _]?+)?+(?:entry|enter|exit|do) *+[/:]|/ |[)\\]] ?/");

    final Map<DiagramArrow, List<String>> labels = new LinkedHashMap<>();
    final List<StateText> stateTexts = new ArrayList<>();

    private final StateDiagram diagram;

    DiagramTexts(StateDiagram diagram) {
        this.diagram = diagram;
    }

    void add(Vertex state, Role role, List<String> lines, SourceSpan place) {
        if (!lines.isEmpty()) {
            stateTexts.add(new StateText(state, role, lines, place));
        }
    }

    /** Reads the texts in UML's notation. */
    void interpret() {
        labels.forEach((arrow, lines) -> {
            // A slash that begins a line begins the actions, whatever follows it.
            ArrowLabel label = ArrowLabel.parse(
                    lines.stream().map(line -> line.replaceFirst("^/ ?", "/ ")).collect(joining(" ")));
            label.setEventAndGuards(arrow);
            arrow.effects.addAll(ArrowLabel.actionsOf(label.actions(), arrow.place));
            if (label.actions().contains(" / ")) {
                diagram.remarks.add(
                        arrow.place,
                        quote(label.actions()) + " is read as one action, because it follows the first slash");
            } else if (label.actions().isEmpty()
                    && SLASH_IN_A_WORD.matcher(label.event()).lookingAt()) {
                diagram.remarks.add(
                        arrow.place,
                        quote(label.event()) + " is one event; a slash begins an action only before a space");
            }
        });
        for (StateText text : stateTexts) {
            List<String> prose = new ArrayList<>();
            for (String line : text.lines()) {
                if (text.role() == Role.NOTE || !readBehaviour(text.state(), line, text.place())) {
                    prose.add(line);
                }
            }
            String description = String.join(" ", prose);
            if (!description.isEmpty() && !description.equals(text.state().name)) {
                text.state().description.add(description);
            }
            if (text.role() == Role.NOTE) {
                diagram.remarks.add(
                        text.place(), "the note on " + quote(text.state().name) + " is kept only as its description");
            }
        }
    }

    /**
     * Gives a state what a line of its description says that it does, and returns whether the line was of that kind.
     */
    private boolean readBehaviour(Vertex state, String line, SourceSpan place) {
        Matcher activity = ACTIVITY.matcher(line);
        if (activity.matches()) {
            List<Effect> actions = ArrowLabel.actionsOf(activity.group(2), place);
            return switch (activity.group(1).toLowerCase(Locale.ROOT)) {
                case "exit" -> state.exit.addAll(actions);
                case "do" ->
                    setTask(state, actions.size() == 1 ? actions.get(0).name() : new Name(activity.group(2), place));
                default -> state.entry.addAll(actions);
            };
        }
        Matcher deferral = DEFERRAL.matcher(line);
        if (deferral.matches()) {
            return state.defer.add(new Name(deferral.group(1), place));
        }
        if (POSSIBLE_BEHAVIOUR.matcher(line).find()) {
            diagram.remarks.add(
                    place,
                    quote(line) + " is kept only as a description; if it names an action,"
                            + " write 'entry', 'exit' or a transition without 'to'");
        }
        return false;
    }

    private boolean setTask(Vertex state, Name task) {
        if (state.task != null) {
            diagram.remarks.add(
                    task.place(), quote(task.text()) + " is kept only as a description, because a state has one task");
            return false;
        }
        state.task = task;
        return true;
    }
}
