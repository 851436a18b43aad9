package dev.detent.jdbc;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Work that has failed too often, and waits for {@link WorkflowStore#retryParked}. */
public interface ParkedWork {
    /** The kinds of work. */
    enum Kind {
        /** The step of a timer, or of a task's ending. */
        TIMER,
        /** An attempt that could not be launched or recorded. One that merely fails is its workflow's business. */
        TASK,
        /** A message that the outbox did not take. Later ones of its instance wait behind it. */
        MESSAGE
    }

    /** The instance's id. */
    String id();

    /** What kind of work it is. */
    Kind kind();

    /** The trigger, the task or the message. */
    String name();

    /** How often it was tried. */
    int tries();

    /** The latest failure. */
    String error();

    /** When it was parked, on the workflow's clock. */
    Instant parkedAt();

    /** Returns the values of the accessors by name. Jackson writes this map as the JSON. */
    @JsonValue
    default Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("id", id());
        values.put("kind", kind());
        values.put("name", name());
        values.put("tries", tries());
        values.put("error", error());
        values.put("parkedAt", parkedAt().toString());
        return values;
    }
}
