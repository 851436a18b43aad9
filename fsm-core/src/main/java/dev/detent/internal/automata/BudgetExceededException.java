package dev.detent.internal.automata;

/** Thrown when the construction of an automaton exceeds the caller's limit on states or on work. */
public final class BudgetExceededException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The limits of {@link SubsetConstruction#determinize}. */
    public enum ExceededLimit {
        /** The number of DFA states. */
        STATES,
        /** The total size of the subsets computed. */
        WORK
    }

    private final ExceededLimit budget;

    BudgetExceededException(ExceededLimit budget, long limit) {
        super("determinizing needs more than " + limit
                + (budget == ExceededLimit.STATES ? " states" : " units of work"));
        this.budget = budget;
    }

    public ExceededLimit budget() {
        return budget;
    }
}
