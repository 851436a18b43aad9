package dev.detent.internal.cli;

/** The command was called in a way that cannot work. The message is all that the user sees. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UsageException(String message) {
        super(message);
    }
}
