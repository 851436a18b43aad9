package dev.detent.jdbc;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Part of a query's result. */
public interface Page<T> {
    /** Returns the page's items, of which there are at most as many as the query's limit. */
    List<T> items();

    /** Returns the cursor to pass as {@code after} for the next page, or empty if this page is the last. */
    Optional<String> next();

    /** Returns the values of the accessors by name, with null for an absent one. Jackson writes this map. */
    @JsonValue
    default Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("items", items());
        values.put("next", next().orElse(null));
        return values;
    }
}
