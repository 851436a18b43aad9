package dev.detent.internal.step;

/** What became of an attempt's result, for the reporter to pass on. */
public record AttemptDisposition<C>(Kind kind, TaskAttempt.Result<C> result) {
    /** The ways that it can go. */
    public enum Kind {
        SUCCEEDED,
        FAILED,
        /** Its state has been left, or its task has ended without it. */
        LATE,
        /** The failure of an attempt that has been counted as failed already. */
        STALE
    }
}
