package dev.detent;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The information that a guard or an action is given about the current transition. A call is valid only until that
 * guard or action ends.
 */
public interface Call<S, E, C> {
    /**
     * Returns the id under which a runtime keeps the instance. For a sync instance, returns the id that the
     * {@code identifyBy} function gives.
     *
     * @throws IllegalStateException if the instance has no id
     */
    String id();

    /**
     * Returns the context that the instance was given.
     *
     * @throws IllegalStateException if the workflow has no context
     */
    C context();

    /** Returns the {@code data} fields by name, including the values that this step has set so far. */
    Map<String, Object> data();

    /** Returns the event that triggered this transition, or null if the trigger was not an event. */
    @Nullable
    E event();

    /**
     * Returns the payload that was sent with the event, or null if there is none. The
     * payload of a raised or deferred event, and the result of a task, is a map of the declared fields.
     */
    @Nullable
    Object payload();

    /**
     * Returns the payload as the given type. If the payload is a map and the type is a record, the record is built from
     * the map's fields.
     *
     * @throws IllegalArgumentException if there is no payload, or the payload is of another type
     */
    default <P> P payload(Class<P> type) {
        Object payload = payload();
        if (type.isRecord() && payload instanceof Map<?, ?> fields) {
            return RecordBuilder.build(type, fields);
        }
        if (!type.isInstance(payload)) {
            throw new IllegalArgumentException("expected a payload of type " + type.getName() + ", but got "
                    + (payload == null ? "none" : payload.getClass().getName()));
        }
        return type.cast(payload);
    }

    /**
     * Returns the declared source of this transition. During the start, returns the initial state.
     *
     * @throws IllegalStateException if the source is ambiguous: it is one of several merged states, or the caller is a
     *     guard that is asked once for transitions from several states
     */
    S from();

    /**
     * Returns the target of this transition, or the first target if there are several. Returns the source if the
     * transition has no target.
     *
     * @throws IllegalStateException if the target is ambiguous: it depends on which of several merged states the
     *     instance is in, or the caller is a guard that is asked once for transitions to several states
     */
    S to();

    /**
     * Queues an event for this instance, to be taken later in the same step. The event is dropped if the state reached
     * by then neither takes nor defers it. Only actions may raise events. The step fails if the event would break one
     * of the workflow's proven rules.
     *
     * @throws IllegalArgumentException if the workflow has no such event, or the event needs a payload
     */
    void raise(E event);

    /**
     * Queues an event with a payload, as {@link #raise(Object)} does. The payload is read at once, and its transitions
     * see the declared fields as a map.
     *
     * @throws IllegalArgumentException if the workflow has no such event, or the payload does not fit the event's
     *     fields or has others
     */
    void raise(E event, @Nullable Object payload);
}
