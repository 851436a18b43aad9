package dev.detent.jdbc;

import org.jspecify.annotations.Nullable;

/**
 * Thrown when a commit reported an error, and the database could not then be asked whether the commit had succeeded. To
 * find out safely, repeat the event with the same idempotency key.
 */
public final class CommitUnknownException extends StoreException {
    private static final long serialVersionUID = 1L;

    public CommitUnknownException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
