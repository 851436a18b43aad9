package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.Words.quote;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.detent.RestoreException;
import dev.detent.internal.diagnostic.Words;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The stored form of a snapshot. Reading is strict, so that nothing in a snapshot is dropped unnoticed. */
public final class SnapshotJson {
    private static final int FORMAT = 1;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private SnapshotJson() {}

    static String write(Snapshot snapshot) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            json.writeStringField("workflow", snapshot.workflow());
            json.writeNumberField("version", snapshot.version());
            json.writeNumberField("revision", snapshot.revision());
            json.writeFieldName("states");
            json.writeArray(
                    snapshot.states().toArray(String[]::new),
                    0,
                    snapshot.states().size());
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    public static Snapshot read(String text) {
        Map<String, Object> fields = fields(text);
        long format = number(fields, "format", 1, Integer.MAX_VALUE);
        if (format != FORMAT) {
            throw new RestoreException("the snapshot has format " + format + ", which needs a newer Detent");
        }
        Snapshot snapshot = new Snapshot(
                take(fields, "workflow", String.class, "a name"),
                (int) number(fields, "version", 1, Integer.MAX_VALUE),
                number(fields, "revision", 0, Long.MAX_VALUE),
                List.of(take(fields, "states", String[].class, "a list of names")));
        if (!fields.isEmpty()) {
            throw malformed("it has unknown keys: " + Words.list(fields.keySet()));
        }
        return snapshot;
    }

    private static Map<String, Object> fields(String text) {
        try (JsonParser json = JSON.createParser(text)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw malformed("it is not a JSON object");
            }
            Map<String, Object> fields = new LinkedHashMap<>();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                fields.put(json.currentName(), value(json));
            }
            if (json.nextToken() != null) {
                throw malformed("there is more after its end");
            }
            return fields;
        } catch (IOException e) {
            throw malformed(e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.toString());
        }
    }

    /** The next value as a {@code String}, a {@code Long} or a {@code String[]}; for any other, its first token. */
    private static Object value(JsonParser json) throws IOException {
        JsonToken token = json.nextToken();
        if (token == JsonToken.VALUE_STRING) {
            return json.getText();
        }
        if (token == JsonToken.VALUE_NUMBER_INT) {
            return json.getLongValue();
        }
        if (token != JsonToken.START_ARRAY) {
            json.skipChildren();
            return token;
        }
        List<String> names = new ArrayList<>();
        boolean onlyNames = true;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            onlyNames &= json.hasToken(JsonToken.VALUE_STRING);
            names.add(json.skipChildren().getText());
        }
        return onlyNames && !names.isEmpty() ? names.toArray(String[]::new) : token;
    }

    private static long number(Map<String, Object> fields, String key, long least, long most) {
        long number = take(fields, key, Long.class, "a whole number");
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
