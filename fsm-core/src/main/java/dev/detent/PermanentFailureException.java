package dev.detent;

/**
 * Thrown by a task that must not be tried again. The {@code failed} transition of the task's state sees the message as
 * {@code event.error}.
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
