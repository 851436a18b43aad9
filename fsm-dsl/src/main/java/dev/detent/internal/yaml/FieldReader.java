package dev.detent.internal.yaml;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.expr.Type;
import dev.detent.internal.model.FieldDeclaration;
import dev.detent.internal.model.Name;
import dev.detent.internal.yaml.YamlNode.Entry;
import dev.detent.internal.yaml.YamlNode.Mapping;
import dev.detent.internal.yaml.YamlNode.Scalar;
import dev.detent.internal.yaml.YamlNode.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads declared fields: {@code name: type}, or {@code name: {type, default, min, max}}. */
final class FieldReader {
    private static final List<String> TYPES =
            Stream.of(Type.values()).map(Words::kebab).toList();
    private static final Map<String, String> SYNONYMS = Map.of(
            "integer", "int", "long", "int", "number", "decimal", "float", "decimal", "double", "decimal", "boolean",
            "bool", "text", "string", "str", "string", "array", "list");

    private FieldReader() {}

    /** @param what whose fields they are, for a message */
    static List<FieldDeclaration> read(@Nullable YamlNode node, String what, Fields parent) {
        if (node == null || node.isNull()) {
            return List.of();
        }
        if (!(node instanceof Mapping map)) {
            parent.mismatch(node, what, "a map of fields", "write each as 'name: type', as in {amount: decimal}");
            return List.of();
        }
        List<FieldDeclaration> fields = new ArrayList<>();
        for (Entry entry : map.entries()) {
            parent.name(entry.key(), "a field").ifPresent(name -> fields.add(field(name, entry.value(), parent)));
        }
        return fields;
    }

    private static FieldDeclaration field(Name name, YamlNode node, Fields parent) {
        Fields settings = node instanceof Mapping map
                ? parent.nested(map, Keys.FIELD)
                : parent.nested(new Mapping(node.place(), List.of(), false), Keys.FIELD);
        YamlNode written = node instanceof Mapping ? settings.node("type").orElse(null) : node;
        List<String> allowed = written instanceof Sequence list
                ? list.items().stream()
                        .flatMap(item -> settings.name(item, "an allowed value").stream())
                        .map(Name::text)
                        .toList()
                : List.of();
        return new FieldDeclaration(
                name,
                allowed.isEmpty() ? type(name, written, settings) : Type.STRING,
                allowed,
                isNullDefault(settings, allowed) ? null : value(settings, "default"),
                value(settings, "min"),
                value(settings, "max"));
    }

    private static @Nullable Type type(Name field, @Nullable YamlNode node, Fields settings) {
        String choices = "the types are " + Words.list(TYPES) + ", or a list of allowed values";
        if (node instanceof Scalar word && TYPES.contains(word.text())) {
            return Type.valueOf(word.text().toUpperCase(Locale.ROOT));
        }
        if (node instanceof Scalar word && !word.isNull()) {
            Optional<String> meant = Optional.ofNullable(
                            SYNONYMS.get(word.text().toLowerCase(Locale.ROOT)))
                    .or(() -> Suggestion.nearest(word.text(), TYPES));
            settings.report(
                    Code.TYPE_MISMATCH,
                    word.place(),
                    "there is no type " + quote(word.text()),
                    meant.map(Suggestion::didYouMean).orElse(choices));
        } else if (!settings.isPartial() && !(node instanceof YamlNode.Faulty)) {
            settings.report(
                    Code.TYPE_MISMATCH, field.place(), "the field " + quote(field.text()) + " has no type", choices);
        }
        return null;
    }

    /** A default that is spelt like null is a value only if it is one of the field's own allowed values. */
    private static boolean isNullDefault(Fields settings, List<String> allowed) {
        return settings.node("default").orElse(null) instanceof Scalar word
                && Nulls.isBare(word)
                && !allowed.contains(word.text());
    }

    private static @Nullable Object value(Fields settings, String key) {
        return settings.node(key)
                .filter(node -> !(node instanceof YamlNode.Faulty))
                .map(ValueReader::value)
                .orElse(null);
    }
}
