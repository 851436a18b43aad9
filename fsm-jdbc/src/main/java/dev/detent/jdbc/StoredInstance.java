package dev.detent.jdbc;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instance as a query found it. Its states are named as they were stored. */
public interface StoredInstance {
    /** The workflow's name. */
    String workflow();

    /** The instance's id. */
    String id();

    /** The version of the workflow that last wrote it. */
    int version();

    /** As {@link dev.detent.InstanceView#revision()}. */
    long revision();

    /** The active leaves. */
    List<String> states();

    /**
     * Since when the state that was asked for has been active; if none was, the latest such time of all its states. A
     * step that ends in the state that it began in does not change it.
     */
    Instant enteredAt();

    /** The instance as JSON, with its data. */
    String snapshot();

    /** Returns the values of the accessors by name. Jackson writes this map as the JSON. */
    @JsonValue
    default Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("workflow", workflow());
        values.put("id", id());
        values.put("version", version());
        values.put("revision", revision());
        values.put("states", states());
        values.put("enteredAt", enteredAt().toString());
        values.put("snapshot", snapshot());
        return values;
    }
}
