package dev.detent.kafka;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.json.JsonValues;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON object behind a record. A value that is missing or mistyped is an {@link IllegalArgumentException}. */
final class RecordFields {
    private final Map<String, Object> values;

    /** Kept, since a record is written once to check its size and again by its serde. */
    private @Nullable String json;

    RecordFields() {
        this(new LinkedHashMap<>());
    }

    private RecordFields(Map<String, Object> values) {
        this.values = values;
    }

    static RecordFields parse(String text) {
        try {
            return new RecordFields(JsonValues.read(text));
        } catch (IOException bad) {
            // Jackson adds the position on a second line.
            throw new IllegalArgumentException(
                    String.valueOf(bad.getMessage()).lines().findFirst().orElse(""), bad);
        }
    }

    /** Sets a value, unless it is null. Call only while the record is being made. */
    RecordFields with(String key, @Nullable Object value) {
        if (value != null) {
            values.put(key, value);
            json = null;
        }
        return this;
    }

    RecordFields withNames(String key, List<String> names) {
        return names.isEmpty() ? this : with(key, names);
    }

    RecordFields withJson(String key, String text) {
        return with(key, new JsonValues.Raw(text));
    }

    RecordFields withObject(String key, @Nullable RecordFields object) {
        return with(key, object == null ? null : object.values);
    }

    /** Sets bytes in Base64, unless they are null. */
    RecordFields withBytes(String key, byte @Nullable [] bytes) {
        return with(key, bytes == null ? null : Base64.getEncoder().encodeToString(bytes));
    }

    /** So that a misspelt key does not drop its value unnoticed. */
    void allowOnly(List<String> keys) {
        for (String key : values.keySet()) {
            if (!keys.contains(key)) {
                throw new IllegalArgumentException(
                        "the key " + quote(key) + " is not one of " + MessageText.list(keys));
            }
        }
    }

    boolean has(String key) {
        return value(key) != null;
    }

    @Nullable
    Object value(String key) {
        return values.get(key);
    }

    String text(String key) {
        return get(key, String.class, "a string");
    }

    Optional<String> optionalText(String key) {
        return has(key) ? Optional.of(text(key)) : Optional.empty();
    }

    Optional<byte[]> bytes(String key) {
        return optionalText(key).map(Base64.getDecoder()::decode);
    }

    /** The constant that {@link MessageText#kebabCase} wrote. */
    <T extends Enum<T>> T constant(String key, Class<T> type) {
        return Enum.valueOf(type, text(key).toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    Optional<Instant> time(String key) {
        return optionalText(key).map(Instant::parse);
    }

    boolean flag(String key) {
        return has(key) && get(key, Boolean.class, "true or false");
    }

    long number(String key) {
        return value(key) instanceof Integer small ? small : get(key, Long.class, "a whole number");
    }

    int count(String key) {
        return get(key, Integer.class, "a small whole number");
    }

    List<String> names(String key) {
        List<?> names = has(key) ? get(key, List.class, "a list") : List.of();
        return names.stream().map(String::valueOf).toList();
    }

    @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
    Map<String, Object> object(String key) {
        return has(key) ? get(key, Map.class, "an object") : Map.of();
    }

    RecordFields within(String key) {
        return new RecordFields(object(key));
    }

    /** A nested object, as text. */
    String json(String key) {
        if (value(key) instanceof JsonValues.Raw raw) {
            return raw.json();
        }
        get(key, Map.class, "an object");
        return within(key).toString();
    }

    private <T> T get(String key, Class<T> type, String expected) {
        Object value = value(key);
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException(quote(key) + (value == null ? " is missing" : " must be " + expected));
        }
        return type.cast(value);
    }

    /** Returns a copy with each value converted, and without the keys whose values are then null. */
    RecordFields map(Function<Object, @Nullable Object> conversion) {
        RecordFields converted = new RecordFields();
        values.forEach((key, value) -> converted.with(key, conversion.apply(value)));
        return converted;
    }

    @Override
    public String toString() {
        if (json == null) {
            json = JsonValues.write(values);
        }
        return json;
    }
}
