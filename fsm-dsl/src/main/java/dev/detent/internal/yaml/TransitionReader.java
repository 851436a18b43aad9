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

    static Transition read(SourceSpan place, MapReader fields) {
        // A key that could not be read may have been the one that is missing.
        boolean keysKnown = !fields.isPartial();
        if (keysKnown && !fields.has("from")) {
            fields.report(
                    DiagnosticCode.SYNTAX,
                    place,
                    "this transition has no 'from'",
                    "name its source, or write from: \"*\"");
        }
        Trigger trigger = trigger(place, fields);
        List<Name> sources = fields.someNames("from");
        List<Name> events = fields.someNames("on");
        ParsedExpression guard = fields.node("if")
                .flatMap(node -> fields.formula(fields.excerpt(node, "'if'", "a guard")))
                .orElse(null);
        String reason = fields.text("reason");
        List<Effect> effects = effects(fields);
        List<Name> targets = fields.someNames("to");
        String description = fields.text("description");
        Duration delay = fields.duration("after", false).orElse(Duration.ZERO);
        boolean internal = fields.flag("internal");
        return Transition.builder(place)
                .description(description)
                .sources(sources)
                .trigger(trigger)
                .events(events)
                .delay(delay)
                .guard(guard)
                .reason(reason)
                .effects(effects)
                .targets(targets)
                .internal(internal)
                .partial(fields.isPartial())
                .build();
    }

    static List<Effect> effects(MapReader fields) {
        List<Effect.Update> updates = new ArrayList<>();
        for (YamlNode.Entry entry : fields.entries("set", "{field: expression}")) {
            fields.name(entry.key(), "a field")
                    .ifPresent(field -> fields.formula(value(field, entry.value(), fields))
                            .ifPresent(value -> updates.add(new Effect.Update(field, value))));
        }
        List<Effect> effects = new ArrayList<>();
        Effect.setting(updates).ifPresent(effects::add);
        fields.names("do").forEach(name -> effects.add(new Effect(Effect.Kind.DO, name)));
        fields.names("raise").forEach(name -> effects.add(new Effect(Effect.Kind.RAISE, name)));
        fields.names("emit").forEach(name -> effects.add(new Effect(Effect.Kind.EMIT, name)));
        return List.copyOf(effects);
    }

    /**
     * YAML reads {@code []} or {@code [event.by, "x"]} as a list of its own, which is put back together as it was
     * typed.
     */
    private static Optional<SourceExcerpt> value(Name field, YamlNode node, MapReader fields) {
        if (node instanceof YamlNode.Sequence list
                && list.items().stream().allMatch(YamlNode.Scalar.class::isInstance)) {
            String text = list.items().stream()
                    .map(YamlNode.Scalar.class::cast)
                    .map(item -> item.plain() ? item.text() : StringLiterals.write(item.text()))
                    .collect(joining(", ", "[", "]"));
            return Optional.of(new SourceExcerpt(text, offset -> list.place()));
        }
        return fields.excerpt(node, "the value of " + quote(field.text()), "an expression");
    }

    private static Trigger trigger(SourceSpan place, MapReader fields) {
        List<String> keys = new ArrayList<>(TRIGGERS);
        keys.removeIf(key -> !((key.equals("on") || key.equals("after")) ? fields.has(key) : fields.flag(key)));
        if (keys.size() > 1) {
            fields.report(
                    DiagnosticCode.SYNTAX,
                    fields.placeOf(keys.get(1)),
                    "a transition has one trigger, but this has " + MessageText.list(keys),
                    "keep one, or write a transition for each");
        } else if (keys.isEmpty() && !fields.isPartial()) {
            fields.report(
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
