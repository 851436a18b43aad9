package dev.detent.kafka;

/** Thrown when an input cannot be taken, although no step has failed. */
final class InputRejectedException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    final DeadLetter.Why why;

    InputRejectedException(DeadLetter.Why why, String message) {
        super(message);
        this.why = why;
    }

    static InputRejectedException malformed(String cause) {
        return new InputRejectedException(DeadLetter.Why.MALFORMED, "the input is malformed: " + cause);
    }
}
