package dev.detent.jdbc;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.detent.Outcome;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One revision of an instance. States and events have the names that they had when the revision was made. */
public interface HistoryEntry {
    /** What made the revision. */
    enum Kind {
        /** The instance was started. */
        STARTED,
        /** The instance was resumed in a state or restored from a snapshot. */
        RESTORED,
        /** A step took transitions. */
        APPLIED,
        /** An event was deferred. */
        DEFERRED,
        /** A timer or the end of a task came due, and no transition was taken. */
        LAPSED,
        /** An attempt at a task ended. */
        ATTEMPTED
    }

    /** Returns the revision, which counts from 0 for an instance that was started in the store. */
    long revision();

    /** Returns when the revision was made; for a step that was due, returns the step's deadline. */
    Instant at();

    /** Returns what made the revision. */
    Kind kind();

    /**
     * Returns the trigger, as {@link Outcome.Applied#trigger()} does. For an attempt, the text says which attempt it
     * was and how it ended.
     */
    String trigger();

    /** Returns the event, if an event made the revision. */
    Optional<String> event();

    /** Returns the idempotency key that the event came with, if any. */
    Optional<String> key();

    /** Returns the leaves that were active after the revision. */
    List<String> states();

    /** Returns the messages that the revision's step emitted, in order. */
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
