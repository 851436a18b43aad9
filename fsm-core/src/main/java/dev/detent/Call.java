package dev.detent;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a guard or an action is told of the transition at hand. It is valid only until that guard or action ends. */
public interface Call<S, E, C> {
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

    /** The {@code data} fields by name, with what this step has set so far. */
    Map<String, Object> data();

    /** The event that triggered this transition; null if something else did. */
    @Nullable
    E event();

    /**
     * The payload sent with the event, if any. Raised events have none. That of a held event, and a task's result, is a
     * map of its declared fields.
     */
    @Nullable
    Object payload();

    /**
     * The payload, which must be there. If it is a map and a record is asked for, that is made of its fields.
     *
     * @throws IllegalArgumentException if there is none, or it is of another type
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
     * The source of this transition, as it was declared; at the start, the initial state.
     *
     * @throws IllegalStateException if there is no one answer: the source is one of several merged states, or this is a
     *     guard whose one answer serves transitions from several states
     */
    S from();

    /**
     * The target of this transition, or the first of several; its source if it has none.
     *
     * @throws IllegalStateException if there is no one answer: the target depends on which of several merged states the
     *     instance is in, or this is a guard whose one answer serves transitions to several states
     */
    S to();

    /**
     * Queues an event for this instance, to be taken later in the same step. If the state reached by then neither takes
     * nor defers it, it is dropped. Only actions may raise. The step fails if the event would break one of the
     * workflow's proven rules.
     *
     * @throws IllegalArgumentException if the workflow has no such event, or it needs a payload
     */
    void raise(E event);
}
