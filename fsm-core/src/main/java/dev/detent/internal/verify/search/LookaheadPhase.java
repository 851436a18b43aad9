package dev.detent.internal.verify.search;

/**
 * Whether a failure at some point of a step would come after a Java action has run. This is the searches' model of the
 * interpreter's lookahead, which finds a failure before the first action unless Java has a say on the way to it.
 */
public enum LookaheadPhase {
    /** The step has not come to an action. */
    BEFORE_ACTIONS,
    /** The step has come to an action, but the lookahead gets this far, so a failure here runs none. */
    FORESEEN,
    /** An action has run, and the lookahead does not get this far. */
    UNFORESEEN;

    public LookaheadPhase afterAction() {
        return this == BEFORE_ACTIONS ? FORESEEN : this;
    }

    /** Returns what holds once Java has been asked, or a raised or deferred event is tried. */
    public LookaheadPhase afterJavaHasASay() {
        return this == FORESEEN ? UNFORESEEN : this;
    }
}
