package dev.detent.internal.expr;

/** Thrown when a value does not fit its field. */
public final class BadValueException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public BadValueException(String message) {
        super(message);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
