package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.expr.StringLiterals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the {@code set}, {@code do}, {@code raise} and {@code emit} of a transition, an entry or an exit. */
final class EffectReader {
    private EffectReader() {}

    static List<Effect> read(MapReader reader) {
        List<Effect> effects = new ArrayList<>();
        Effect.setting(updates(reader.entries("set", "{field: expression}"), reader))
                .ifPresent(effects::add);
        reader.names("do").forEach(name -> effects.add(new Effect(Effect.Kind.DO, name)));
        effects.addAll(withPayloads(Effect.Kind.RAISE, reader));
        effects.addAll(withPayloads(Effect.Kind.EMIT, reader));
        return List.copyOf(effects);
    }

    /** Returns the events or messages under a key. Each is a name, or a map from a name to the payload's fields. */
    private static List<Effect> withPayloads(Effect.Kind kind, MapReader reader) {
        String key = MessageText.kebabCase(kind);
        List<Effect> effects = new ArrayList<>();
        for (YamlNode item : reader.items(key)) {
            if (item instanceof YamlNode.Mapping map) {
                reader.markPartial(map.partial());
                map.entries()
                        .forEach(entry -> reader.name(entry.key(), reader.roleOfItem(key))
                                .ifPresent(name ->
                                        effects.add(new Effect(kind, name, payload(name, entry.value(), reader)))));
            } else {
                reader.name(item, reader.roleOfItem(key)).ifPresent(name -> effects.add(new Effect(kind, name)));
            }
        }
        return effects;
    }

    private static List<Effect.Update> payload(Name name, YamlNode node, MapReader reader) {
        if (node instanceof YamlNode.Mapping fields) {
            return updates(fields.entries(), reader);
        }
        if (!node.isNull()) {
            reader.mismatch(
                    node,
                    "the payload of " + quote(name.text()),
                    "a map",
                    "write it as {" + name.text() + ": {field: expression}}");
        }
        return List.of();
    }

    static List<Effect.Update> updates(List<YamlNode.Entry> entries, MapReader reader) {
        List<Effect.Update> updates = new ArrayList<>();
        for (YamlNode.Entry entry : entries) {
            reader.name(entry.key(), "a field")
                    .ifPresent(field -> reader.parseExpression(
                                    value("the value of " + quote(field.text()), entry.value(), reader))
                            .ifPresent(value -> updates.add(new Effect.Update(field, value))));
        }
        return List.copyOf(updates);
    }

    /**
     * Returns the text of the expression that is assigned to a field. YAML parses an expression such as {@code []},
     * {@code [event.by, "x"]} or {@code null} itself, so such a value is turned back into text.
     */
    static Optional<SourceExcerpt> value(String what, YamlNode node, MapReader reader) {
        if (node instanceof YamlNode.Sequence list
                && list.items().stream().allMatch(YamlNode.Scalar.class::isInstance)) {
            String text = list.items().stream()
                    .map(YamlNode.Scalar.class::cast)
                    .map(item -> item.plain() ? item.text() : StringLiterals.write(item.text()))
                    .collect(joining(", ", "[", "]"));
            return Optional.of(new SourceExcerpt(text, offset -> list.place()));
        }
        return reader.meansNull(node)
                ? Optional.of(new SourceExcerpt("null", offset -> node.place()))
                : reader.excerpt(node, what, "an expression");
    }
}
