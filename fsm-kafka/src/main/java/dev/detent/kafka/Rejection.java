package dev.detent.kafka;

/** An input cannot be taken, through no fault of a step. */
final class Rejection extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    final DeadLetter.Why why;

    Rejection(DeadLetter.Why why, String message) {
        super(message);
        this.why = why;
    }

    static Rejection malformed(String cause) {
        return new Rejection(DeadLetter.Why.MALFORMED, "the input is malformed: " + cause);
    }
}
