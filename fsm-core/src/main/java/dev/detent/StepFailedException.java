package dev.detent;

import org.jspecify.annotations.Nullable;

/**
 * Thrown when a step fails: a guard or an action threw an exception, which is the cause, or the step never came to
 * rest. The instance is as it was before the step and has emitted nothing, but the side effects of the step's actions
 * are not undone. An {@link Error} fails the step in the same way, but reaches the caller unwrapped.
 */
public final class StepFailedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StepFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
