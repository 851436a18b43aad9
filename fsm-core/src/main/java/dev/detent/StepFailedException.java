package dev.detent;

import org.jspecify.annotations.Nullable;

/**
 * A guard or an action threw the exception that is this one's cause, or the step never came to rest. The instance is as
 * it was before the step and has emitted nothing; what its actions did outside is not undone. An {@link Error} fails
 * the step in the same way, but reaches the caller unwrapped.
 */
public final class StepFailedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StepFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
