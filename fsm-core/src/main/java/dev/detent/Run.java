package dev.detent;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of steps from the start of a workflow, with the values that reproduce it. The steps are written in the
 * form that {@code fsm run} takes.
 */
public interface Run {
    /** Returns the steps, such as {@code pay}, {@code approve {by: "a"}}, {@code +30m} or {@code done:transfer}. */
    List<String> steps();

    /** Returns the starting data. A field that is left out has its default. */
    Map<String, Object> data();

    /**
     * Returns the answer that each Java guard must give in this run, until a step {@code guard:NAME=BOOL} changes the
     * answer.
     */
    Map<String, Boolean> guards();

    /**
     * Returns the values of the context fields that this run reads. They apply until a step {@code context:{...}}
     * changes them.
     */
    Map<String, Object> context();

    /** Returns the shell command that replays this run on the workflow in the given file. */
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
