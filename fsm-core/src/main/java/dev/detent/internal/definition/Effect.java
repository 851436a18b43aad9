package dev.detent.internal.definition;

import dev.detent.internal.expr.ParsedExpression;
import java.util.List;
import java.util.Optional;

/**
 * One thing that a transition does, or a state on being entered or left.
 *
 * @param name the action, event or message; for a {@code set}, its first field
 * @param updates the entries of a {@code set}; else empty
 */
public record Effect(Kind kind, Name name, List<Update> updates) {
    /** In the order in which a transition runs them. */
    public enum Kind {
        /** Gives data fields new values, all computed from the old ones. */
        SET,
        /** Runs an action. */
        DO,
        /** Queues an event for the same instance. */
        RAISE,
        /** Hands a message to the world, once the step holds. */
        EMIT
    }

    /** One entry of a {@code set}. */
    public record Update(Name field, ParsedExpression value) {}

    public Effect(Kind kind, Name name) {
        this(kind, name, List.of());
    }

    /** A {@code set} with these entries; none if there are none. */
    public static Optional<Effect> setting(List<Update> updates) {
        return updates.stream().findFirst().map(first -> new Effect(Kind.SET, first.field(), List.copyOf(updates)));
    }
}
