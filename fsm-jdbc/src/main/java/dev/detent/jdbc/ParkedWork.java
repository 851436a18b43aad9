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
        MESSAGE
    }

    /** The instance's id. */
    String id();

    Kind kind();

    /** The trigger, the task or the message. */
    String name();

    int tries();

    /** The latest failure. */
    String error();

    Instant parkedAt();
}
