package dev.detent.jdbc;

import org.jspecify.annotations.Nullable;

/**
 * Thrown when the database fails. The current step was not committed, unless this is a {@link CommitUnknownException}.
 * A cause that is an {@link java.sql.SQLException} has the driver's SQLSTATE and error code, and no text that may quote
 * a row.
 */
public sealed class StoreException extends RuntimeException
        permits ConflictException, CommitUnknownException, IncompleteIndexException, UnusableDefinitionException {
    private static final long serialVersionUID = 1L;

    public StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
