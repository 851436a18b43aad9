package dev.detent.jdbc;

import java.time.Instant;

/** Work that has failed too often, and waits for {@link WorkflowStore#retryParked}. */
public interface ParkedWork {
    /** The kinds of work. */
    enum Kind {
        /** The step of a timer, or of a task's ending. */
        TIMER,
        /** An attempt that could not be launched or recorded. One that merely fails is its workflow's business. */
        TASK,
        /** A message that the outbox did not take. Later ones of its instance wait behind it. */
        MESSAGE
    }

    /** The instance's id. */
    String id();

    /** What kind of work it is. */
    Kind kind();

    /** The trigger, the task or the message. */
    String name();

    /** How often it was tried. */
    int tries();

    /** The latest failure. */
    String error();

    /** When it was parked, on the workflow's clock. */
    Instant parkedAt();
}
