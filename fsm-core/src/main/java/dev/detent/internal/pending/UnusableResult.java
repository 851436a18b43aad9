package dev.detent.internal.pending;

/**
 * Stands for a task's result that could not be brought to its instance. The attempt has succeeded, so the result can be
 * late; otherwise the task fails for good, as it does for any result that does not fit.
 *
 * @param reason why the result does not fit
 */
public record UnusableResult(String reason) {}
