package dev.detent;

/** Thrown by {@link Outcome#orThrow()} for an event that was refused. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Outcome.Refused<?, ?> refusal;

    RefusedException(Outcome.Refused<?, ?> refusal) {
        super(refusal.toString());
        this.refusal = refusal;
    }

    /** Returns the refused outcome, which gives the cause and the events that are allowed. */
    public Outcome.Refused<?, ?> refusal() {
        return refusal;
    }
}
