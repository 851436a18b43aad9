package dev.detent.internal.automata;

/** Determinizing was given up because it passed one of the caller's limits. */
public final class BudgetExceededException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The limits of {@link SubsetConstruction#determinize}. */
    public enum Budget {
        /** The number of DFA states. */
        STATES,
        /** The total size of the subsets computed. */
        WORK
    }

    private final Budget budget;

    BudgetExceededException(Budget budget, long limit) {
        super("determinizing needs more than " + limit + (budget == Budget.STATES ? " states" : " units of work"));
        this.budget = budget;
    }

    public Budget budget() {
        return budget;
    }
}
