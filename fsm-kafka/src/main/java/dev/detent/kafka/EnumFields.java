package dev.detent.kafka;

import static java.util.stream.Collectors.toSet;

import dev.detent.internal.json.JsonObject;
import dev.detent.internal.step.EnumNames;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps enum constants apart from strings in an input's JSON, which writes both as text. The key {@code enums} lists
 * the fields that are constants. Without that key, they are the fields whose text is written as a constant's name is,
 * such as {@code VERY_FAST}.
 */
final class EnumFields {
    static final String KEY = "enums";

    private static final Pattern CONSTANT_NAME = Pattern.compile("[\\p{Lu}_][\\p{Lu}\\p{Nd}_]*");

    private EnumFields() {}

    /** Returns the list to write under {@link #KEY}, or null if a reader can do without one. */
    static @Nullable List<String> listFor(@Nullable Object values) {
        Map<String, @Nullable Object> fields = PlainValues.fieldsOf(values);
        List<String> constants = namesWhere(fields, Enum.class::isInstance).toList();
        return constants.equals(
                        namesWhere(fields, EnumFields::looksLikeConstant).toList())
                ? null
                : constants;
    }

    /** Returns the constants among the values that a parsed input has under a key. */
    static EnumNames read(JsonObject input, String key) {
        return new EnumNames(
                input.has(KEY)
                        ? Set.copyOf(input.names(KEY))
                        : namesWhere(PlainValues.fieldsOf(input.value(key)), EnumFields::looksLikeConstant)
                                .collect(toSet()));
    }

    private static Stream<String> namesWhere(Map<String, @Nullable Object> fields, Predicate<Object> test) {
        return fields.entrySet().stream()
                .filter(field -> field.getValue() != null && test.test(field.getValue()))
                .map(Map.Entry::getKey);
    }

    private static boolean looksLikeConstant(Object value) {
        Object text = value instanceof Enum<?> constant ? constant.name() : value;
        return text instanceof CharSequence name && CONSTANT_NAME.matcher(name).matches();
    }
}
