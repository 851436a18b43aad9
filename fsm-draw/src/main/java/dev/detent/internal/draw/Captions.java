package dev.detent.internal.draw;

import static java.util.stream.Collectors.joining;

import dev.detent.model.ChildrenModel;
import dev.detent.model.EffectModel;
import dev.detent.model.StateModel;
import dev.detent.model.TaskModel;
import dev.detent.model.TransitionModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes the text on arrows and in states, in UML's notation: {@code trigger [guard] / effects}. */
final class Captions {
    private Captions() {}

    static List<String> of(TransitionModel transition) {
        List<String> parts = new ArrayList<>();
        String suffix = transition.targets().isEmpty() ? " (stays)" : transition.isInternal() ? " (internal)" : "";
        parts.add(trigger(transition) + suffix);
        transition.guard().ifPresent(guard -> parts.add("[" + guard + "]"));
        transition.requirements().forEach(requirement -> parts.add("[" + requirement.condition() + "]"));
        if (!transition.effects().isEmpty()) {
            parts.add(effects(transition.effects()));
        }
        return Font.SMALL.wrapParts(parts);
    }

    /** Returns the prefix and the effects as wrapped lines, or no lines if there are no effects. */
    static List<String> of(String prefix, List<EffectModel> effects) {
        return effects.isEmpty() ? List.of() : Font.SMALL.wrap(prefix + " " + effects(effects));
    }

    static List<String> of(StateModel state) {
        List<String> lines = new ArrayList<>();
        if (state.kind() == StateModel.Kind.SHALLOW_HISTORY) {
            lines.add("history");
        } else if (state.kind() == StateModel.Kind.DEEP_HISTORY) {
            lines.add("deep history");
        }
        lines.addAll(of("entry", state.entry()));
        lines.addAll(of("exit", state.exit()));
        state.task().ifPresent(task -> lines.addAll(Font.SMALL.wrap(task(task))));
        state.children().ifPresent(children -> lines.addAll(Font.SMALL.wrap(children(children))));
        if (state.compensates()) {
            lines.add("compensate");
        }
        if (!state.output().isEmpty()) {
            lines.addAll(Font.SMALL.wrap("output " + names(state.output())));
        }
        if (!state.deferredEvents().isEmpty()) {
            lines.addAll(Font.SMALL.wrap("defer " + names(state.deferredEvents())));
        }
        return lines;
    }

    private static String effects(List<EffectModel> effects) {
        return effects.stream().map(Captions::effect).collect(joining(", ", "/ ", ""));
    }

    private static String trigger(TransitionModel transition) {
        return switch (transition.trigger()) {
            case EVENT -> names(transition.events());
            case AFTER, AT, EVERY ->
                transition.trigger().name().toLowerCase(Locale.ROOT) + " "
                        + transition.timing().orElseThrow()
                        + transition
                                .calendar()
                                .map(calendar -> " (" + calendar + ")")
                                .orElse("")
                        + (transition.catchesUp() ? " (catches up)" : "");

            case ALWAYS -> "(always)";
            case DONE -> "(done)";
            case FAILED -> "(failed)";
            case EPSILON -> "ε";
        };
    }

    private static String effect(EffectModel effect) {
        String fields = effect.assignments().entrySet().stream()
                .map(assignment -> assignment.getKey() + " = " + assignment.getValue())
                .collect(joining(", "));
        String payload = fields.isEmpty() ? "" : "(" + fields + ")";
        return switch (effect.kind()) {
            case SET -> fields;
            case DO -> effect.name().orElseThrow();
            case RAISE -> "raise " + effect.name().orElseThrow() + payload;
            case EMIT -> "emit " + effect.name().orElseThrow() + payload;
        };
    }

    private static String task(TaskModel task) {
        return "task " + task.name()
                + (task.attempts() > 1 ? ", " + task.attempts() + " attempts" : "")
                + task.timeout().map(limit -> ", timeout " + duration(limit)).orElse("")
                + task.key().map(key -> ", key " + key).orElse("")
                + task.undo().map(undo -> ", undo " + undo.name()).orElse("");
    }

    private static String children(ChildrenModel children) {
        return children.each()
                        .map(list -> "children " + children.workflow() + ", each " + list)
                        .orElse("child " + children.workflow())
                + (children.until().isPresent() ? ", until " + children.until().getAsInt() : "")
                + (children.failOn().isEmpty() ? "" : ", fail on " + names(children.failOn()))
                + (children.abandons() ? ", abandon on exit" : "");
    }

    /** Returns a positive duration in the short form that workflows use, such as {@code 1h30m}. */
    private static String duration(Duration time) {
        return part(time.toDaysPart(), "d")
                + part(time.toHoursPart(), "h")
                + part(time.toMinutesPart(), "m")
                + part(time.toSecondsPart(), "s")
                + part(time.toMillisPart(), "ms");
    }

    private static String part(long count, String unit) {
        return count == 0 ? "" : count + unit;
    }

    private static String names(List<String> names) {
        return String.join(", ", names);
    }
}
