package dev.detent.internal.snapshot;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.ValueConversion;
import dev.detent.internal.json.JsonObject;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the payload of a message as JSON, so that it is read back with the same Java types by any version of its
 * workflow. JSON does not tell a timestamp from a string, or a whole decimal from an int, so the key {@code types}
 * names the type of each such field. A field of a record is named by its path, as in {@code lines.price}.
 */
public final class TypedPayload {
    private static final Map<Class<?>, Type> AMBIGUOUS =
            Map.of(BigDecimal.class, Type.DECIMAL, Instant.class, Type.TIMESTAMP, Duration.class, Type.DURATION);

    private TypedPayload() {}

    /** Adds the keys {@code payload} and {@code types} to the object, unless they are empty. */
    public static JsonObject addTo(JsonObject json, Map<String, Object> payload) {
        Map<String, String> types = new LinkedHashMap<>();
        collectTypes(payload, "", types);
        return json.withOptional("payload", payload.isEmpty() ? null : payload)
                .withOptional("types", types.isEmpty() ? null : types);
    }

    private static void collectTypes(Object value, String path, Map<String, String> types) {
        if (value instanceof Map<?, ?> fields) {
            fields.forEach((name, field) -> collectTypes(field, pathTo(name, path), types));
        } else if (value instanceof List<?> items) {
            items.forEach(item -> collectTypes(item, path, types));
        } else if (AMBIGUOUS.containsKey(value.getClass())) {
            types.put(path, String.valueOf(AMBIGUOUS.get(value.getClass())));
        }
    }

    /** Returns the payload that {@link #addTo} has added. */
    public static Map<String, Object> read(JsonObject json) {
        return fields(json.object("payload"), "", json.object("types"));
    }

    private static Map<String, Object> fields(Map<?, ?> read, String path, Map<String, Object> types) {
        Map<String, Object> fields = new LinkedHashMap<>();
        read.forEach((name, field) -> fields.put(name.toString(), typed(field, pathTo(name, path), types)));
        return Collections.unmodifiableMap(fields);
    }

    private static Object typed(Object read, String path, Map<String, Object> types) {
        if (read instanceof Map<?, ?> fields) {
            return fields(fields, path, types);
        }
        if (read instanceof List<?> items) {
            return items.stream().map(item -> typed(item, path, types)).toList();
        }
        Type type = AMBIGUOUS.values().stream()
                .filter(candidate -> candidate.toString().equals(types.get(path)))
                .findFirst()
                .orElse(Type.INT);
        return requireNonNullElse(ValueConversion.convert(read, type), read);
    }

    private static String pathTo(Object name, String path) {
        return path.isEmpty() ? name.toString() : path + "." + name;
    }
}
