package dev.detent;

import java.util.List;
import java.util.Map;
import java.util.Set;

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

    /** The active state. Where a nondeterministic workflow has several, the first declared. */
    S state();

    /** The active states, in written order. */
    List<S> states();

    /** The {@code data} fields by name, as {@code Long}, {@code BigDecimal}, {@code Boolean}, strings and lists. */
    Map<String, Object> data();

    /** The tags of the active states. */
    Set<String> tags();

    /** Whether a run may end here. */
    boolean isAccepting();

    /** Whether the instance is in a final state, and so refuses every event. */
    boolean isDone();

    /** The number of steps applied since the start, or since {@link Workflow#resume}. */
    long revision();

    /** The instance as JSON, for {@link Workflow#restore}. It holds names only, and not the context. */
    String snapshot();
}
