package dev.detent.jdbc;

import org.jspecify.annotations.Nullable;

/** Others wrote the instance first, each time that the step was taken. It was not committed, and may be tried again. */
public final class ConflictException extends StoreException {
    private static final long serialVersionUID = 1L;

    public ConflictException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
