package dev.detent.jdbc;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Work that has failed too often. A task that has failed permanently waits for {@link WorkflowStore#retryParked}. Any
 * other parked work is still tried again every few minutes.
 */
public interface ParkedWork {
    /** The kinds of work. */
    enum Kind {
        /** The step that follows a timer or the end of a task. */
        TIMER,
        /**
         * A task that has failed permanently with no transition that takes the failure, or an attempt that could not be
         * launched or recorded.
         */
        TASK,
        /** A message that the outbox did not accept. The instance's later messages wait behind it. */
        MESSAGE,
        /** The cancellation of a child, or the end of a child that its parent could not take. */
        CHILD
    }

    /** Returns the instance's id. */
    String id();

    /** Returns the kind of work. */
    Kind kind();

    /** Returns the name of the trigger, the task or the message. */
    String name();

    /** Returns how many times the work was tried. */
    int tries();

    /** Returns a description of the latest failure. */
    String error();

    /** Returns when the work was parked, on the workflow's clock. */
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
