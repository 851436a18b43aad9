package dev.detent;

/**
 * Thrown by a task that must not be tried again. Its state's {@code failed} sees the message as {@code event.error}.
 */
public final class PermanentFailureException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public PermanentFailureException(String message) {
        super(message);
    }

    public PermanentFailureException(String message, Throwable cause) {
        super(message, cause);
    }
}
