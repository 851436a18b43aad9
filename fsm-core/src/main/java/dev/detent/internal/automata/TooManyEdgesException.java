package dev.detent.internal.automata;

/**
 * A construction was given up at the caller's bound on edges. Only those that take {@link AutomatonLimits} have one.
 */
public final class TooManyEdgesException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooManyEdgesException(int limit) {
        super("the automaton needs more than " + limit + " edges");
    }
}
