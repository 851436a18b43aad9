package dev.detent.internal.sql.dialect;

/** What a failure of the database means to the store. */
public enum FailureKind {
    /** The database has rolled the transaction back, so that another could go on. */
    LOST_TO_ANOTHER,

    /** Another transaction has a lock on the database, and this transaction could not wait for that lock. */
    BUSY,

    CONNECTION_LOST,

    /** The server does not know a statement that the driver has prepared. */
    STATEMENT_UNKNOWN,

    CANCELLED,

    /** A row stayed locked for longer than {@link Dialect#giveUpOnLocks} allows. */
    LOCK_TIMEOUT,

    OTHER;

    /** Returns whether the transaction conflicted with another, and would have to begin again. */
    public boolean isContention() {
        return this == LOST_TO_ANOTHER || this == BUSY;
    }

    /**
     * Returns whether the same work may well succeed on another connection, or once its statements are prepared again.
     */
    public boolean isTransient() {
        return isContention() || this == CONNECTION_LOST || this == STATEMENT_UNKNOWN;
    }
}
