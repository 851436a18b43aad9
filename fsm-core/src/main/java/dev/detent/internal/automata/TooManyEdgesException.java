package dev.detent.internal.automata;

/**
 * Thrown when the construction of an automaton exceeds the caller's limit on edges. Only the constructions that take
 * {@link AutomatonLimits} have such a limit.
 */
public final class TooManyEdgesException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooManyEdgesException(int limit) {
        super("the automaton needs more than " + limit + " edges");
    }
}
