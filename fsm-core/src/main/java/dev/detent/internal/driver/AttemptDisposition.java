package dev.detent.internal.driver;

/** What an instance did with an attempt's result. */
public enum AttemptDisposition {
    SUCCEEDED,
    FAILED,
    /** The result is late: the task's state has been left, or the invocation has already ended. */
    LATE,
    /** The result is the failure of an attempt that has already been counted as failed. */
    STALE,
    /** Another attempt with the same key has succeeded, and that result has been taken or reported. */
    DUPLICATE
}
