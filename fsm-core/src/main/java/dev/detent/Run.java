package dev.detent;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A way through a workflow from its start, with the values that it needs. It is written as {@code fsm run} takes it.
 */
public interface Run {
    /** Such as {@code pay}, {@code approve {by: "a"}}, {@code +30m} or {@code done:transfer}. */
    List<String> steps();

    /** The starting data. A field that is left out has its default. */
    Map<String, Object> data();

    /** What the Java guards that it asks must answer, until a step {@code guard:NAME=BOOL} changes that. */
    Map<String, Boolean> guards();

    /** The context fields that it reads, until a step {@code context:{...}} changes them. */
    Map<String, Object> context();

    /** The shell line that takes this run through a workflow's file. */
    String command(String file);

    /** Returns the values of the accessors by name. Jackson writes this map as the JSON. */
    @JsonValue
    default Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("steps", steps());
        values.put("data", data());
        values.put("guards", guards());
        values.put("context", context());
        return values;
    }
}
