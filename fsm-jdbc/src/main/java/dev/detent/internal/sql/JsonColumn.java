package dev.detent.internal.sql;

import dev.detent.internal.json.JsonValues;
import dev.detent.jdbc.StoreException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The JSON object that is stored in a text column. */
record JsonColumn(Map<String, Object> fields) {
    static String write(Map<String, ?> fields) {
        return SqlText.escaped(JsonValues.write(fields));
    }

    static JsonColumn read(String text) {
        try {
            return new JsonColumn(JsonValues.read(text));
        } catch (IOException malformed) {
            // The parser's exception quotes the text, so it is not passed on.
            throw new StoreException("a stored row is not the JSON that Detent wrote", null);
        }
    }

    Optional<String> text(String key) {
        return Optional.ofNullable(fields.get(key)).map(String::valueOf);
    }

    List<String> texts(String key) {
        return fields.get(key) instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of();
    }

    Map<String, Long> numbers() {
        Map<String, Long> numbers = new LinkedHashMap<>();
        fields.forEach((key, value) -> numbers.put(key, ((Number) value).longValue()));
        return numbers;
    }
}
