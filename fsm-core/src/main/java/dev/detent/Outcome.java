package dev.detent;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What became of an event. A refusal is a value, not an exception; {@link #orThrow()} makes it one.
 *
 * <pre>{@code
 * State now = instance.fire(PAY).orThrow().to();
 * }</pre>
 */
public sealed interface Outcome<S, E> {
    /** False for a refused event, and for a deferred one. */
    boolean isApplied();

    /** The active states after the step. */
    List<S> states();

    /**
     * This outcome, if it was applied or deferred.
     *
     * @throws RefusedException if it was refused
     */
    Accepted<S, E> orThrow();

    /**
     * Returns the values of the accessors by name, with null for an absent one. The key {@code outcome} says {@code
     * applied}, {@code deferred} or {@code refused}. Jackson writes this map as the JSON.
     */
    @JsonValue
    default Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("outcome", isApplied() ? "applied" : this instanceof Deferred ? "deferred" : "refused");
        values.put("applied", isApplied());
        values.put("states", states());
        if (this instanceof Accepted<S, E> accepted) {
            values.put("event", accepted.event());
            values.put("from", accepted.from());
            values.put("to", accepted.to());
            values.put("emitted", accepted.emitted());
        }
        if (this instanceof Applied<S, E> applied) {
            values.put("trigger", applied.trigger());
            values.put("dropped", applied.dropped());
        }
        if (this instanceof Refused<S, E> refused) {
            values.put("event", refused.event());
            values.put("state", refused.state());
            values.put("why", refused.why().code());
            values.put("reason", refused.reason());
            values.put("guard", refused.guard().orElse(null));
            values.put("allowed", refused.allowed());
        }
        return values;
    }

    /** An event that was not refused: it was applied, or it is held for later. */
    sealed interface Accepted<S, E> extends Outcome<S, E> {
        /** The event that began the step; null if none did. */
        @Nullable
        E event();

        /** The state before the step, as {@link InstanceView#state()} gives it. */
        S from();

        /** The state in which the instance came to rest, after any raised events and {@code always} transitions. */
        S to();

        /** The messages that the step emitted, in order. */
        List<String> emitted();

        @Override
        default Accepted<S, E> orThrow() {
            return this;
        }
    }

    /** A step that ran to completion. */
    non-sealed interface Applied<S, E> extends Accepted<S, E> {
        /**
         * What began the step: an event's name, {@code after 30m}, {@code done:TASK}, {@code failed:TASK}, {@code
         * (always)} or {@code (start)}.
         */
        String trigger();

        /** The held events that the step let go of, as no state took them or deferred them any more. */
        List<E> dropped();

        @Override
        default boolean isApplied() {
            return true;
        }
    }

    /** An event that the state holds back. It is tried again each time that the instance comes to rest. */
    non-sealed interface Deferred<S, E> extends Accepted<S, E> {
        @Override
        E event();

        @Override
        default List<String> emitted() {
            return List.of();
        }

        @Override
        default boolean isApplied() {
            return false;
        }
    }

    /** An event that changed nothing. */
    non-sealed interface Refused<S, E> extends Outcome<S, E> {
        E event();

        /** The state that refused it, and in which the instance still is. */
        S state();

        Why why();

        /** The {@code reason} of the guard that refused, or else a sentence that explains {@link #why()}. */
        String reason();

        /**
         * The first refusing guard that has a {@code reason}, else the first: its name, or its expression. Present only
         * for {@link Why#GUARD}.
         */
        Optional<String> guard();

        /**
         * The other events that the state takes. The refused event is among them only for {@link Why#BAD_PAYLOAD}.
         * Their guards have not been asked; {@link Instance#options()} asks them.
         */
        List<E> allowed();

        @Override
        default boolean isApplied() {
            return false;
        }

        @Override
        default Accepted<S, E> orThrow() {
            throw new RefusedException(this);
        }
    }

    /** The cause of a refusal. */
    enum Why {
        /** The state has no transition for the event, and does not defer it or can hold no more. */
        NOT_ALLOWED,
        /** The workflow has no such event. */
        UNKNOWN_EVENT,
        /** A field that the event declares is missing from the payload, or does not fit. */
        BAD_PAYLOAD,
        /** The instance is in a final state. */
        FINISHED,
        /** The state has transitions for the event, and none of their guards holds. */
        GUARD;

        /** The name used in JSON and messages, such as {@code not-allowed}. */
        public String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
