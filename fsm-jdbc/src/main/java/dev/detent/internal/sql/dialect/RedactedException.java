package dev.detent.internal.sql.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.sql.connection.NoConnectionException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.function.Function;

/**
 * Stands in for a driver's exception, whose message, causes and next exceptions may quote an instance's data. It keeps
 * the SQLSTATE, the error code and the stack trace. A trigger or a function can put any value into a message, in any
 * form, so text is not searched for data: it is kept only where its origin shows that it has none.
 */
public final class RedactedException extends SQLException {
    static final String WITHHELD = "the message is withheld, as it may quote data";

    private static final long serialVersionUID = 1L;

    private final FailureKind kind;

    private RedactedException(String message, SQLException original, FailureKind kind) {
        super(
                message,
                original.getSQLState() == null && StandardFailures.isConnectionLost(original)
                        ? StandardFailures.CONNECTION_FAILURE
                        : original.getSQLState(),
                original.getErrorCode());
        this.kind = kind;
        setStackTrace(original.getStackTrace());
    }

    /** Returns what the failure means to the store, for code that has no dialect at hand. */
    public FailureKind kind() {
        return kind;
    }

    /**
     * Returns a copy of the failure without any text that may quote data.
     *
     * @param safeText returns as much of an exception's message as is known to quote no data
     */
    static SQLException of(SQLException failure, Dialect dialect, Function<SQLException, String> safeText) {
        if (failure instanceof RedactedException || failure instanceof NoConnectionException) {
            return failure;
        }
        // A failed batch only wraps the error of its statement. What follows any other error is a result of it.
        SQLException first = failure instanceof BatchUpdateException
                ? requireNonNullElse(failure.getNextException(), failure)
                : failure;
        String state = first.getSQLState() == null ? "" : " (SQLSTATE " + first.getSQLState() + ")";
        SQLException redacted = new RedactedException(safeText.apply(first) + state, first, dialect.classify(first));
        for (Throwable other : failure.getSuppressed()) {
            if (other instanceof SQLException suppressed) {
                redacted.addSuppressed(dialect.redact(suppressed));
            }
        }
        return redacted;
    }
}
