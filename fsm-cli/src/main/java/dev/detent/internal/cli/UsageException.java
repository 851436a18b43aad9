package dev.detent.internal.cli;

/** Thrown when the command is called in a way that cannot work. The user sees only the message. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UsageException(String message) {
        super(message);
    }
}
