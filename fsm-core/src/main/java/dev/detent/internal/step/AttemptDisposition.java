package dev.detent.internal.step;

/** What an instance did with an attempt's result. The runtime passes this to the {@link Reporter}. */
public record AttemptDisposition<C>(Kind kind, TaskAttempt.Result<C> result) {
    /** The possible treatments of a result. */
    public enum Kind {
        SUCCEEDED,
        FAILED,
        /** The result is late: the task's state has been left, or the invocation has already ended. */
        LATE,
        /** The result is the failure of an attempt that has already been counted as failed. */
        STALE
    }
}
