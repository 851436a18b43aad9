package dev.detent.internal.draw;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.definition.Durations;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.expr.ParsedExpression;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Writes the text on arrows and in states, in UML's notation: {@code trigger [guard] / effects}. */
final class Captions {
    private Captions() {}

    static List<String> of(Transition transition) {
        List<String> parts = new ArrayList<>();
        String suffix = transition.targets().isEmpty() ? " (stays)" : transition.internal() ? " (internal)" : "";
        parts.add(trigger(transition) + suffix);
        ParsedExpression guard = transition.guard();
        if (guard != null) {
            parts.add("[" + guard.text() + "]");
        }
        if (!transition.effects().isEmpty()) {
            parts.add(effects(transition.effects()));
        }
        return Font.SMALL.wrapParts(parts);
    }

    /** Returns the prefix and the effects as wrapped lines, or no lines if there are no effects. */
    static List<String> of(String prefix, List<Effect> effects) {
        return effects.isEmpty() ? List.of() : Font.SMALL.wrap(prefix + " " + effects(effects));
    }

    static List<String> of(State state) {
        List<String> lines = new ArrayList<>();
        if (state.nesting().kind().isHistory()) {
            lines.add(state.nesting().kind() == Nesting.Kind.DEEP_HISTORY ? "deep history" : "history");
        }
        lines.addAll(of("entry", state.entry()));
        lines.addAll(of("exit", state.exit()));
        TaskDeclaration task = state.task();
        if (task != null) {
            lines.addAll(Font.SMALL.wrap(task(task)));
        }
        if (!state.defer().isEmpty()) {
            lines.addAll(Font.SMALL.wrap("defer " + names(state.defer())));
        }
        return lines;
    }

    private static String effects(List<Effect> effects) {
        return effects.stream().map(Captions::effect).collect(joining(", ", "/ ", ""));
    }

    private static String trigger(Transition transition) {
        return switch (transition.trigger()) {
            case EVENT -> names(transition.events());
            case AFTER -> "after " + Durations.format(transition.delay().toMillis());
            case ALWAYS -> "(always)";
            case DONE -> "(done)";
            case FAILED -> "(failed)";
            case EPSILON -> "ε";
        };
    }

    private static String effect(Effect effect) {
        return switch (effect.kind()) {
            case SET ->
                effect.updates().stream()
                        .map(update ->
                                update.field().text() + " = " + update.value().text())
                        .collect(joining(", "));
            case DO -> effect.name().text();
            case RAISE -> "raise " + effect.name().text();
            case EMIT -> "emit " + effect.name().text();
        };
    }

    private static String task(TaskDeclaration task) {
        Duration timeout = task.timeout();
        return "task " + task.run().text()
                + (task.attempts() > 1 ? ", " + task.attempts() + " attempts" : "")
                + (timeout == null ? "" : ", timeout " + Durations.format(timeout.toMillis()));
    }

    private static String names(List<Name> names) {
        return String.join(", ", Name.texts(names));
    }
}
