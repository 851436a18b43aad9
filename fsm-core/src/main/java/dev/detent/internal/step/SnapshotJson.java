package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.Words.quote;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.detent.RestoreException;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.Values;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The stored form of a snapshot. Reading is strict, so that nothing in a snapshot is dropped unnoticed. */
final class SnapshotJson {
    private static final int FORMAT = 1;

    private SnapshotJson() {}

    static String write(Snapshot snapshot) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("format", FORMAT);
        fields.put("workflow", snapshot.workflow());
        fields.put("version", snapshot.version());
        fields.put("revision", snapshot.revision());
        fields.put("states", snapshot.states());
        if (!snapshot.data().isEmpty()) {
            fields.put("data", snapshot.data());
        }
        if (snapshot.fingerprint() != null) {
            fields.put("fingerprint", snapshot.fingerprint());
        }
        return JsonValues.write(fields);
    }

    static Snapshot read(String text) {
        Map<String, Object> fields;
        try {
            fields = JsonValues.read(text);
        } catch (IOException e) {
            throw malformed(
                    e instanceof JsonProcessingException json
                            ? json.getOriginalMessage()
                            : String.valueOf(e.getMessage()));
        }
        long format = number(fields, "format", 1, Integer.MAX_VALUE);
        if (format != FORMAT) {
            throw new RestoreException("the snapshot has format " + format + ", which needs a newer Detent");
        }
        Snapshot snapshot = new Snapshot(
                take(fields, "workflow", String.class, "a name"),
                (int) number(fields, "version", 1, Integer.MAX_VALUE),
                number(fields, "revision", 0, Long.MAX_VALUE),
                states(fields),
                data(fields),
                fields.containsKey("fingerprint") ? take(fields, "fingerprint", String.class, "a string") : null);
        if (!fields.isEmpty()) {
            throw malformed("it has unknown keys: " + Words.list(fields.keySet()));
        }
        return snapshot;
    }

    private static List<String> states(Map<String, Object> fields) {
        List<?> states = take(fields, "states", List.class, "a list of names");
        if (states.isEmpty() || !states.stream().allMatch(String.class::isInstance)) {
            throw malformed("'states' must be a list of names");
        }
        return states.stream().map(String.class::cast).toList();
    }

    private static Map<String, Object> data(Map<String, Object> fields) {
        Map<?, ?> stored = fields.containsKey("data") ? take(fields, "data", Map.class, "an object") : Map.of();
        Map<String, Object> data = new LinkedHashMap<>();
        stored.forEach((name, value) -> {
            if (JsonValues.NULL.equals(value)) {
                throw malformed("the data field " + quote((String) name) + " is null");
            }
            data.put((String) name, value);
        });
        return data;
    }

    private static long number(Map<String, Object> fields, String key, long least, long most) {
        Object given = take(fields, key, Object.class, "a whole number");
        if (!(Values.convert(given, Type.INT) instanceof Long number)) {
            throw malformed(quote(key)
                    + (given instanceof java.math.BigInteger ? " is out of range" : " must be a whole number"));
        }
        if (number < least || number > most) {
            throw malformed(quote(key) + " cannot be " + number);
        }
        return number;
    }

    private static <T> T take(Map<String, Object> fields, String key, Class<T> type, String expected) {
        Object value = fields.remove(key);
        if (!type.isInstance(value)) {
            throw malformed(quote(key) + (value == null ? " is missing" : " must be " + expected));
        }
        return type.cast(value);
    }

    private static RestoreException malformed(String cause) {
        return new RestoreException("the snapshot is malformed: " + cause);
    }
}
