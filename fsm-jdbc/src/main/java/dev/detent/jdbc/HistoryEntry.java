package dev.detent.jdbc;

import dev.detent.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One revision of an instance. States and events are named as they were then. */
public interface HistoryEntry {
    /** What made the revision. */
    enum Kind {
        /** The instance was started. */
        STARTED,
        /** The instance was taken in from a state or a snapshot. */
        RESTORED,
        /** A step took transitions. */
        APPLIED,
        /** An event was held for later. */
        DEFERRED,
        /** A timer or a task's ending came due, and no transition was taken. */
        LAPSED,
        /** An attempt at a task ended. */
        ATTEMPTED
    }

    /** From 0 for an instance that was started in the store. */
    long revision();

    /** When it was made; for a step that was due, its deadline. */
    Instant at();

    /** What made it. */
    Kind kind();

    /** As {@link Outcome.Applied#trigger()}; for an attempt, which one it was and how it ended. */
    String trigger();

    /** The event, if one made the revision. */
    Optional<String> event();

    /** The idempotency key that the event came with. */
    Optional<String> key();

    /** The active leaves afterwards. */
    List<String> states();

    /** The messages of its step, in order. */
    List<String> emitted();
}
