package dev.detent;

/** A stored state or snapshot does not describe an instance of the workflow. */
public final class RestoreException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RestoreException(String message) {
        super(message);
    }
}
