package dev.detent.internal.pending;

/**
 * Stands for a task's result that could not be delivered to its instance. The attempt has succeeded, so this can be
 * reported as a late result. If it is not late, the task fails without a retry, as for any result that does not fit.
 *
 * @param reason why the result does not fit
 */
public record UnusableResult(String reason) {}
