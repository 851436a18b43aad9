package dev.detent.internal.sql.connection;

import java.sql.SQLException;

/** Makes a driver's exception fit for a log or a caller. */
public interface Redactor {
    /** Returns a copy of the failure without any text that may quote an instance's data. */
    SQLException redact(SQLException failure);
}
