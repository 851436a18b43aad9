package dev.detent.internal.model;

/** One thing that a transition does, or a state on being entered or left. */
public record Effect(Kind kind, Name name) {
    /** In the order in which a transition runs them. */
    public enum Kind {
        /** Runs an action. */
        DO,
        /** Queues an event for the same instance. */
        RAISE,
        /** Hands a message to the world, once the step holds. */
        EMIT
    }
}
