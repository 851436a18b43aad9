package dev.detent;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Converts values to those that Jackson writes without further modules. */
final class JsonFriendly {
    private JsonFriendly() {}

    /** Returns the value with each timestamp and duration in it as text of ISO 8601. */
    static Object of(Object value) {
        if (value instanceof Map<?, ?> fields) {
            Map<Object, Object> converted = new LinkedHashMap<>(fields);
            converted.replaceAll((name, field) -> of(field));
            return converted;
        }
        if (value instanceof List<?> items) {
            return items.stream().map(JsonFriendly::of).toList();
        }
        return value instanceof Instant || value instanceof Duration ? value.toString() : value;
    }
}
