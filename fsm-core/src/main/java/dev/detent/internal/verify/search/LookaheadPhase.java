package dev.detent.internal.verify.search;

/**
 * Says whether a failure at some point of a step would come after a Java action has run. The searches use this enum to
 * model the interpreter's lookahead, which finds a failure before the first action runs, unless the path to the failure
 * depends on Java.
 */
public enum LookaheadPhase {
    /** The step has not reached an action. */
    BEFORE_ACTIONS,
    /** The step has reached an action, but the lookahead gets this far, so a failure here means that no action runs. */
    FORESEEN,
    /** An action has run, and the lookahead does not get this far. */
    UNFORESEEN;

    public LookaheadPhase afterAction() {
        return this == BEFORE_ACTIONS ? FORESEEN : this;
    }

    /** Returns the phase after Java has been asked for a value, or after a raised or deferred event has been tried. */
    public LookaheadPhase afterLookaheadEnds() {
        return this == FORESEEN ? UNFORESEEN : this;
    }
}
