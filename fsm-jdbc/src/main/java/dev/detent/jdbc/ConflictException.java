package dev.detent.jdbc;

import org.jspecify.annotations.Nullable;

/**
 * Thrown when a step conflicted with other transactions each time that it was tried, or when its instance stayed
 * locked. The step was not committed, and may be tried again.
 */
public final class ConflictException extends StoreException {
    private static final long serialVersionUID = 1L;

    public ConflictException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
