package dev.detent.internal.definition;

import dev.detent.internal.expr.ParsedExpression;
import java.util.List;
import java.util.Optional;

/**
 * One {@code set}, {@code do}, {@code raise} or {@code emit} of a transition, or of a state's entry or exit.
 *
 * @param name the name of the action, event or message; for a {@code set}, the name of its first field
 * @param updates the entries of a {@code set}, or the fields that a {@code raise} or an {@code emit} carries
 */
public record Effect(Kind kind, Name name, List<Update> updates) {
    /** The kinds of effect, in the order in which a transition runs them. */
    public enum Kind {
        /** Assigns new values to data fields. All the new values are computed from the old data. */
        SET,
        /** Runs an action. */
        DO,
        /** Queues an event for the same instance. */
        RAISE,
        /** Hands a message to the outside world after the step has committed. */
        EMIT,
        /**
         * Writes its name to the log after the step has committed, and has no other effect. Only SCXML declares this
         * kind, at any position. The first update is a condition, and the others are the parts of a value.
         */
        LOG
    }

    /** One entry of a {@code set} or of a payload. */
    public record Update(Name field, ParsedExpression value) {}

    public Effect(Kind kind, Name name) {
        this(kind, name, List.of());
    }

    /** Returns the effects that are part of a workflow's behaviour. */
    public static List<Effect> withoutLogs(List<Effect> effects) {
        return effects.stream().filter(effect -> effect.kind != Kind.LOG).toList();
    }

    /** Returns a {@code set} with the given entries, or empty if there are no entries. */
    public static Optional<Effect> setting(List<Update> updates) {
        return updates.stream().findFirst().map(first -> new Effect(Kind.SET, first.field(), List.copyOf(updates)));
    }
}
