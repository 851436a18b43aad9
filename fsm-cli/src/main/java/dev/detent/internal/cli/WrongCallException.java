package dev.detent.internal.cli;

/** The command was called in a way that cannot work. The message is all that the user sees. */
final class WrongCallException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WrongCallException(String message) {
        super(message);
    }
}
