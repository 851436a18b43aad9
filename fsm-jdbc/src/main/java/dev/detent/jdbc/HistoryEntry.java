package dev.detent.jdbc;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.detent.Outcome;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One revision of an instance. States and events are named as they were then. */
public interface HistoryEntry {
    /** What made the revision. */
    enum Kind {
        /** The instance was started. */
        STARTED,
        /** The instance was taken in from a state or a snapshot. */
        RESTORED,
        /** A step took transitions. */
        APPLIED,
        /** An event was held for later. */
        DEFERRED,
        /** A timer or a task's ending came due, and no transition was taken. */
        LAPSED,
        /** An attempt at a task ended. */
        ATTEMPTED
    }

    /** From 0 for an instance that was started in the store. */
    long revision();

    /** When it was made; for a step that was due, its deadline. */
    Instant at();

    /** What made it. */
    Kind kind();

    /** As {@link Outcome.Applied#trigger()}; for an attempt, which one it was and how it ended. */
    String trigger();

    /** The event, if one made the revision. */
    Optional<String> event();

    /** The idempotency key that the event came with. */
    Optional<String> key();

    /** The active leaves afterwards. */
    List<String> states();

    /** The messages of its step, in order. */
    List<String> emitted();

    /** Returns the values of the accessors by name, with null for an absent one. Jackson writes this map. */
    @JsonValue
    default Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("revision", revision());
        values.put("at", at().toString());
        values.put("kind", kind());
        values.put("trigger", trigger());
        values.put("event", event().orElse(null));
        values.put("key", key().orElse(null));
        values.put("states", states());
        values.put("emitted", emitted());
        return values;
    }
}
