package dev.detent;

/** Thrown when a stored state or a snapshot does not describe an instance of the workflow. */
public final class RestoreException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RestoreException(String message) {
        super(message);
    }
}
