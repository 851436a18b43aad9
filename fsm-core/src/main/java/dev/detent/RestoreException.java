package dev.detent;

/**
 * Thrown when a stored state or a snapshot does not describe an instance of the workflow. Another version is no reason
 * in itself. The snapshot is malformed or belongs to another workflow, or the instance is stranded: this version lacks
 * one of its states or deferred events, or a stored value does not fit its field.
 */
public final class RestoreException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RestoreException(String message) {
        super(message);
    }
}
