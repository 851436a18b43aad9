package dev.detent;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An instance as its last completed step left it. */
public interface InstanceView<S, C> {
    /**
     * The instance's id: the one that a runtime holds it under, or for a sync instance what {@code identifyBy} gives.
     *
     * @throws IllegalStateException if it has none
     */
    String id();

    /**
     * The context that the instance was given.
     *
     * @throws IllegalStateException if the workflow has no context
     */
    C context();

    /**
     * The active leaf. With regions, the innermost state that contains all the active leaves; where a nondeterministic
     * workflow has several states, the first declared.
     */
    S state();

    /** The active leaves, in written order. */
    List<S> states();

    /**
     * Whether the state is active: as a leaf, or through a state within it.
     *
     * @throws IllegalArgumentException if the workflow has no such state
     */
    boolean isIn(S state);

    /** When a timer or an attempt at a task is next due; it may be past. Empty if none is pending. */
    Optional<Instant> nextDeadline();

    /** The {@code data} fields by name, as {@code Long}, {@code BigDecimal}, {@code Boolean}, strings and lists. */
    Map<String, Object> data();

    /** The tags of the active states. */
    Set<String> tags();

    /** Whether a run may end here. */
    boolean isAccepting();

    /** Whether the instance is in a top-level final state, and so refuses every event. */
    boolean isDone();

    /**
     * The number of changes since the start, or since {@link Workflow#resume}: applied steps, and also deferred events,
     * timers used up and attempts ended.
     */
    long revision();

    /** The instance as JSON, for {@link Workflow#restore}. It holds names only, and not the context. */
    String snapshot();

    /** Returns the values of the accessors by name, but not the id, context or snapshot. Jackson writes this map. */
    @JsonValue
    default Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("state", state());
        values.put("states", states());
        values.put("data", data());
        values.put("tags", tags());
        values.put("accepting", isAccepting());
        values.put("done", isDone());
        values.put("revision", revision());
        values.put("nextDeadline", nextDeadline().map(Instant::toString).orElse(null));
        return values;
    }
}
