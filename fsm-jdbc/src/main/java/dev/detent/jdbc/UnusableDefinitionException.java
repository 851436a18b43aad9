package dev.detent.jdbc;

/** Thrown when a database does not have a workflow's definition, or has one that does not load. */
public final class UnusableDefinitionException extends StoreException {
    private static final long serialVersionUID = 1L;

    public UnusableDefinitionException(String message) {
        super(message, null);
    }
}
