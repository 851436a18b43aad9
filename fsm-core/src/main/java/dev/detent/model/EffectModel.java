package dev.detent.model;

import java.util.Map;
import java.util.Optional;

/** One {@code set}, {@code do}, {@code raise} or {@code emit} of a transition, an entry or an exit. */
public interface EffectModel {
    /** The kinds of effect. */
    enum Kind {
        /** Assigns new values to data fields. All the new values are computed from the old data. */
        SET,
        /** Runs an action. */
        DO,
        /** Queues an event for later in the same step. */
        RAISE,
        /** Hands a message to the outside world after the commit. */
        EMIT
    }

    /** Returns the kind of effect. */
    Kind kind();

    /** Returns the name of the action, the event or the message. A {@code set} has no name. */
    Optional<String> name();

    /**
     * Returns the text of each expression of a {@code set}, or of the payload of a {@code raise} or an {@code emit},
     * by the name of its field and in written order.
     */
    Map<String, String> assignments();
}
