package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.toSet;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.time.Durations;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the notation of a Mermaid diagram that Detent has drawn. That notation has words for what Mermaid lacks, such
 * as history, timers and accepting states, and they mean nothing special in other diagrams.
 */
final class DetentDrawing {
    private static final Pattern STATE_ID = Pattern.compile("s(\\d{1,9})");
    private static final Pattern DETOUR_ID = Pattern.compile("via\\d+");
    private static final Pattern KEYWORD = Pattern.compile(
            "(entry|exit) /.*+|(task|defer|child|children|output) .*+|accepting|compensate|(?:deep )?history");
    /** Matches the first of the last lines of a state, which show what the checks have found. */
    private static final Pattern FINDING = Pattern.compile("unreachable|(?:merged|redundant) with .*+");

    private static final Pattern TIMER = Pattern.compile("(after|every) (.++)");
    private static final Pattern QUEUED = Pattern.compile("(raise|emit) ([^(]++)(.*+)");

    /** A line is taken to have been wrapped if it would have had about this many letters with the next word. */
    private static final int MIN_WRAPPED_LENGTH = 34;

    private final StateDiagram diagram;

    private DetentDrawing(StateDiagram diagram) {
        this.diagram = diagram;
    }

    /** Returns whether Detent has drawn the diagram, which it then has interpreted. */
    static boolean interpret(StateDiagram diagram, DiagramTexts texts) {
        List<Vertex> named = diagram.vertices().stream()
                .filter(vertex -> vertex.isNamedBySource)
                .toList();
        if (!isDrawing(diagram, named, texts)) {
            return false;
        }
        Map<Vertex, List<String>> captions = new LinkedHashMap<>();
        texts.stateTexts.forEach(text -> captions.computeIfAbsent(text.state(), first -> new ArrayList<>())
                .addAll(text.lines()));
        diagram.remarks.add(
                diagram.root.place,
                "this is read as the output of 'fsm draw', where a label is a list of events or a timer");
        DetentDrawing drawing = new DetentDrawing(diagram);
        captions.forEach(drawing::readState);
        diagram.arrows.clear();
        texts.labels.forEach(drawing::readArrow);
        DrawnConnectors.remove(diagram, named);
        return true;
    }

    /** A drawing begins with its start, gives each state a number and an alias, and draws each region as one state. */
    private static boolean isDrawing(StateDiagram diagram, List<Vertex> named, DiagramTexts texts) {
        Set<Vertex> aliased = texts.stateTexts.stream()
                .filter(text -> text.role() == DiagramTexts.Role.ALIAS)
                .map(DiagramTexts.StateText::state)
                .collect(toSet());
        Set<Vertex> histories = texts.stateTexts.stream()
                .filter(text -> text.lines().contains("history") || text.lines().contains("deep history"))
                .map(DiagramTexts.StateText::state)
                .collect(toSet());
        return !diagram.arrows.isEmpty()
                && diagram.arrows.get(0).source.kind == Vertex.Kind.START
                && named.stream().allMatch(vertex -> vertex.order > diagram.arrows.get(0).source.order)
                && named.stream().anyMatch(vertex -> vertex.name.equals("s0"))
                && texts.stateTexts.stream()
                        .allMatch(text -> text.role() != DiagramTexts.Role.DESCRIPTION
                                && text.state().isState())
                && named.stream()
                        .allMatch(vertex -> (vertex.kind == Vertex.Kind.CHOICE ? DETOUR_ID : STATE_ID)
                                        .matcher(vertex.name)
                                        .matches()
                                && vertex.isState() == aliased.contains(vertex))
                && named.stream()
                        .filter(state -> state.childCount() > 1)
                        .flatMap(state -> state.children().stream())
                        .allMatch(region -> region.children(Vertex.Kind.START).isEmpty())
                && diagram.vertices().stream()
                        .filter(vertex -> vertex.kind == Vertex.Kind.REGION
                                && vertex.children(Vertex.Kind.START).isEmpty())
                        .allMatch(region -> region.children().stream()
                                        .filter(child -> !histories.contains(child))
                                        .count()
                                == 1);
    }

    private void readState(Vertex state, List<String> caption) {
        state.order = Integer.parseInt(state.name.substring(1));
        state.description.add(caption.get(0));
        List<String> settings = caption.stream()
                .skip(1)
                .takeWhile(line -> !FINDING.matcher(line).matches())
                .toList();
        for (String item :
                unwrapped(settings, (before, line) -> KEYWORD.matcher(line).matches())) {
            readSetting(state, item);
        }
        List<Vertex> regions = state.children(Vertex.Kind.REGION);
        if (regions.size() > 1
                || (regions.size() == 1
                        && regions.get(0).children(Vertex.Kind.START).isEmpty())) {
            // The regions are states, each of which is drawn alone in its part of the frame.
            state.kind = Vertex.Kind.PARALLEL;
            regions.forEach(region -> {
                region.children().forEach(child -> child.moveTo(state));
                region.detach();
            });
        }
    }

    private void readSetting(Vertex state, String item) {
        String rest = item.substring(item.indexOf(' ') + 1);
        if (item.equals("accepting")) {
            state.accepting = true;
        } else if (item.equals("history") || item.equals("deep history")) {
            state.kind = item.equals("history") ? Vertex.Kind.SHALLOW_HISTORY : Vertex.Kind.DEEP_HISTORY;
        } else if (item.startsWith("entry /") || item.startsWith("exit /")) {
            (item.startsWith("entry") ? state.entry : state.exit).addAll(effects(rest.substring(1), state.place));
        } else if (item.startsWith("defer ")) {
            ArrowLabel.items(rest).forEach(event -> state.defer.add(new Name(event, state.place)));
        } else if (item.startsWith("task ") && !rest.contains(",")) {
            state.task = new Name(rest, state.place);
        } else {
            if (item.startsWith("task ")) {
                state.task = new Name(rest.substring(0, rest.indexOf(',')), state.place);
            }
            state.description.add(item);
            diagram.remarks.add(state.place, quote(item) + " is kept only as a description");
        }
    }

    /** Joins each line to the one before it, unless the test of those two says that it begins an item. */
    private static List<String> unwrapped(List<String> lines, BiPredicate<String, String> beginsItem) {
        List<StringBuilder> items = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            if (i == 0 || beginsItem.test(lines.get(i - 1), lines.get(i))) {
                items.add(new StringBuilder(lines.get(i)));
            } else {
                items.get(items.size() - 1).append(' ').append(lines.get(i));
            }
        }
        return items.stream().map(StringBuilder::toString).toList();
    }

    /** Only a long part of a label is wrapped, and such a part has its lines to itself. */
    private static boolean beginsTransition(String before, String line) {
        boolean isLong = before.length() + (line + " ").indexOf(' ') >= MIN_WRAPPED_LENGTH;
        return "[/&|".indexOf(line.charAt(0)) < 0
                && !before.endsWith(",")
                && before.lastIndexOf('[') <= before.lastIndexOf(']')
                && (!isLong || before.endsWith("]") || before.endsWith("(stays)") || before.contains(" / "));
    }

    private void readArrow(DiagramArrow drawn, List<String> lines) {
        List<String> labels = List.of(String.join(" ", lines));
        if (drawn.source.equals(drawn.target()) && lines.size() > 1) {
            // All the transitions from a state to itself share one loop.
            labels = unwrapped(lines, DetentDrawing::beginsTransition);
            diagram.remarks.add(
                    drawn.place,
                    "the lines of this loop are read as " + MessageText.count(labels.size(), "transition"));
        }
        for (String text : labels) {
            ArrowLabel label = ArrowLabel.parse(text);
            DiagramArrow arrow = drawn.copy();
            label.setEventAndGuards(arrow);
            arrow.effects.addAll(effects(label.actions(), drawn.place));
            readTrigger(arrow, label.event());
        }
    }

    private void readTrigger(DiagramArrow arrow, String written) {
        arrow.isLocal = written.endsWith(" (internal)");
        arrow.targets = written.endsWith(" (stays)") ? List.of() : arrow.targets;
        String trigger =
                arrow.isLocal || arrow.targets.isEmpty() ? written.substring(0, written.lastIndexOf(' ')) : written;
        Matcher timer = TIMER.matcher(trigger);
        switch (trigger) {
            case "", "(default)", "(start)" -> arrow.setTrigger(DiagramArrow.Trigger.NONE, "");
            case "(always)" -> arrow.setTrigger(DiagramArrow.Trigger.ALWAYS, "");
            case "(done)" -> arrow.setTrigger(DiagramArrow.Trigger.DONE, "");
            case "(failed)" -> arrow.setTrigger(DiagramArrow.Trigger.FAILED, "");
            default -> {
                if (!timer.matches()
                        || Durations.parseDelay(timer.group(2))
                                .filter(delay -> !delay.isZero())
                                .isEmpty()) {
                    addForEachEvent(arrow, trigger);
                    return;
                }
                arrow.setTrigger(
                        timer.group(1).equals("after") ? DiagramArrow.Trigger.AFTER : DiagramArrow.Trigger.EVERY,
                        timer.group(2));
            }
        }
        diagram.add(arrow);
    }

    private void addForEachEvent(DiagramArrow arrow, String events) {
        if (events.matches("(?:after|every|at) .*+|\u03B5")) {
            diagram.remarks.add(arrow.place, quote(events) + " is read as the name of an event");
        }
        for (String event : events.split(", ", -1)) {
            diagram.add(arrow.copy()).setTrigger(DiagramArrow.Trigger.EVENT, event);
        }
    }

    private List<Effect> effects(String text, SourceSpan place) {
        List<Effect> effects = new ArrayList<>();
        for (String item : ArrowLabel.items(text)) {
            Matcher queued = QUEUED.matcher(item);
            boolean isQueued = queued.matches();
            Effect.Kind kind =
                    !isQueued ? Effect.Kind.DO : item.startsWith("raise") ? Effect.Kind.RAISE : Effect.Kind.EMIT;
            effects.add(new Effect(kind, new Name(isQueued ? queued.group(2).strip() : item, place)));
            if (item.contains(" = ")) {
                diagram.remarks.add(place, quote(item) + " sets no data, because a diagram declares none");
            }
        }
        return effects;
    }
}
