package dev.detent.internal.prove;

/**
 * Whether a failure at some point of a step would come after a Java action has run. This is the searches' model of the
 * interpreter's lookahead, which finds a failure before the first action unless Java has a say on the way to it.
 */
enum Foresight {
    /** The step has not come to an action. */
    BEFORE_ACTIONS,
    /** The step has come to an action, but the lookahead gets this far, so a failure here runs none. */
    FORESEEN,
    /** An action has run, and the lookahead does not get this far. */
    UNFORESEEN;

    Foresight afterAction() {
        return this == BEFORE_ACTIONS ? FORESEEN : this;
    }

    /** Returns what holds once Java has been asked, or a raised or deferred event is tried. */
    Foresight afterJavaHasASay() {
        return this == FORESEEN ? UNFORESEEN : this;
    }
}
