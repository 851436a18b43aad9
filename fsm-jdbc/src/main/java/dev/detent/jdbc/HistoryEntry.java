package dev.detent.jdbc;

import dev.detent.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One revision of an instance. States and events are named as they were then. */
public interface HistoryEntry {
    /** What made the revision. */
    enum Kind {
        STARTED,
        /** The instance was taken in from a state or a snapshot. */
        RESTORED,
        APPLIED,
        DEFERRED,
        /** A timer or a task's ending came due, and no transition was taken. */
        LAPSED,
        /** An attempt at a task ended. */
        ATTEMPTED
    }

    long revision();

    /** For a step that was due, its deadline. */
    Instant at();

    Kind kind();

    /** As {@link Outcome.Applied#trigger()}; for an attempt, which one it was and how it ended. */
    String trigger();

    /** The event, if one made the revision. */
    Optional<String> event();

    /** The idempotency key that the event came with. */
    Optional<String> key();

    /** The active leaves afterwards. */
    List<String> states();

    List<String> emitted();
}
