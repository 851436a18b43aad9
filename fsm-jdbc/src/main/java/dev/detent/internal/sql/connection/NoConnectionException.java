package dev.detent.internal.sql.connection;

import java.sql.SQLException;

/**
 * Thrown when the data source gives no connection. No statement was sent, so the cause quotes no data and is not
 * redacted.
 */
public final class NoConnectionException extends SQLException {
    private static final long serialVersionUID = 1L;

    public NoConnectionException(SQLException cause) {
        super(cause.getMessage(), cause.getSQLState(), cause.getErrorCode(), cause);
    }
}
