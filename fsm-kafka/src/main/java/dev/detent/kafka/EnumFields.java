package dev.detent.kafka;

import dev.detent.internal.driver.EnumNames;
import dev.detent.internal.expr.ValueConversion;
import dev.detent.internal.json.JsonObject;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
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
        List<String> constants = pathsWhere(values, Enum.class::isInstance);
        return constants.equals(pathsWhere(values, EnumFields::looksLikeConstant)) ? null : constants;
    }

    /** Returns the constants among the values that a parsed input has under a key. */
    static EnumNames read(JsonObject input, String key) {
        return new EnumNames(
                input.has(KEY)
                        ? Set.copyOf(input.names(KEY))
                        : Set.copyOf(pathsWhere(input.value(key), EnumFields::looksLikeConstant)));
    }

    private static List<String> pathsWhere(@Nullable Object values, Predicate<Object> test) {
        return pathsWhere(values, "", test).distinct().toList();
    }

    /** Returns the paths of the values that pass the test. The items of a list all have the path of that list. */
    private static Stream<String> pathsWhere(@Nullable Object value, String path, Predicate<Object> test) {
        if (value instanceof Optional<?> wrapped) {
            return pathsWhere(wrapped.orElse(null), path, test);
        }
        if (value instanceof Collection<?> items) {
            return items.stream().flatMap(item -> pathsWhere(item, path, test));
        }
        if (value != null && test.test(value)) {
            return path.isEmpty() ? Stream.empty() : Stream.of(path);
        }
        return PlainValues.fieldsOf(value).entrySet().stream()
                .flatMap(field ->
                        pathsWhere(field.getValue(), (path.isEmpty() ? "" : path + ".") + field.getKey(), test));
    }

    private static boolean looksLikeConstant(Object value) {
        String text = ValueConversion.toText(value);
        return text != null && CONSTANT_NAME.matcher(text).matches();
    }
}
