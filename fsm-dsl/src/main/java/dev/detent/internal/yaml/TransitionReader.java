package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.definition.Transition.Trigger;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.StringLiterals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads one transition. */
final class TransitionReader {
    private static final List<String> TRIGGERS = List.of("on", "after", "always", "done", "failed", "epsilon");

    private TransitionReader() {}

    static Transition read(SourceSpan place, MapReader reader) {
        // A missing key is reported only if all the keys were read, because an unreadable key may be the missing one.
        boolean keysKnown = !reader.isPartial();
        if (keysKnown && !reader.has("from")) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    place,
                    "this transition has no 'from'",
                    "name its source, or write from: \"*\"");
        }
        Trigger trigger = trigger(place, reader);
        List<Name> sources = reader.nonEmptyNames("from");
        List<Name> events = reader.nonEmptyNames("on");
        ParsedExpression guard = reader.node("if")
                .flatMap(node -> reader.parseExpression(reader.excerpt(node, "'if'", "a guard")))
                .orElse(null);
        String reason = reader.text("reason");
        List<Effect> effects = effects(reader);
        List<Name> targets = reader.nonEmptyNames("to");
        String description = reader.text("description");
        Duration delay = reader.duration("after", false).orElse(Duration.ZERO);
        boolean internal = reader.flag("internal");
        return Transition.builder(place)
                .description(description)
                .sources(sources)
                .trigger(trigger)
                .events(events)
                .delay(delay)
                .catchUp(reader.flag("catchUp"))
                .guard(guard)
                .reason(reason)
                .effects(effects)
                .targets(targets)
                .internal(internal)
                .partial(reader.isPartial())
                .build();
    }

    static List<Effect> effects(MapReader reader) {
        List<Effect.Update> updates = new ArrayList<>();
        for (YamlNode.Entry entry : reader.entries("set", "{field: expression}")) {
            reader.name(entry.key(), "a field")
                    .ifPresent(field -> reader.parseExpression(value(field, entry.value(), reader))
                            .ifPresent(value -> updates.add(new Effect.Update(field, value))));
        }
        List<Effect> effects = new ArrayList<>();
        Effect.setting(updates).ifPresent(effects::add);
        reader.names("do").forEach(name -> effects.add(new Effect(Effect.Kind.DO, name)));
        reader.names("raise").forEach(name -> effects.add(new Effect(Effect.Kind.RAISE, name)));
        reader.names("emit").forEach(name -> effects.add(new Effect(Effect.Kind.EMIT, name)));
        return List.copyOf(effects);
    }

    /**
     * Returns the text of the expression that is assigned to a field. YAML parses an expression such as {@code []} or
     * {@code [event.by, "x"]} as a YAML list, so such a list is turned back into text.
     */
    private static Optional<SourceExcerpt> value(Name field, YamlNode node, MapReader reader) {
        if (node instanceof YamlNode.Sequence list
                && list.items().stream().allMatch(YamlNode.Scalar.class::isInstance)) {
            String text = list.items().stream()
                    .map(YamlNode.Scalar.class::cast)
                    .map(item -> item.plain() ? item.text() : StringLiterals.write(item.text()))
                    .collect(joining(", ", "[", "]"));
            return Optional.of(new SourceExcerpt(text, offset -> list.place()));
        }
        return reader.excerpt(node, "the value of " + quote(field.text()), "an expression");
    }

    private static Trigger trigger(SourceSpan place, MapReader reader) {
        List<String> keys = new ArrayList<>(TRIGGERS);
        keys.removeIf(key -> !((key.equals("on") || key.equals("after")) ? reader.has(key) : reader.flag(key)));
        if (keys.size() > 1) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    reader.placeOf(keys.get(1)),
                    "a transition needs exactly one trigger, but this has " + MessageText.list(keys),
                    "keep one, or write a transition for each");
        } else if (keys.isEmpty() && !reader.isPartial()) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    place,
                    "this transition has no trigger",
                    "add 'on' with an event, 'after' with a duration, or one of 'always', 'done' and 'failed'");
        }
        if (keys.isEmpty() || keys.contains("on")) {
            return Trigger.EVENT;
        }
        return Trigger.valueOf(keys.get(0).toUpperCase(Locale.ROOT));
    }
}
