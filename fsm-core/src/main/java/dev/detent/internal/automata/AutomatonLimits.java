package dev.detent.internal.automata;

import dev.detent.internal.automata.BudgetExceededException.ExceededLimit;

/** The limits on the size of any one automaton, and on the work of any one construction. */
public record AutomatonLimits(int states, int edges, long work) {
    void requireStates(long count) {
        require(ExceededLimit.STATES, count, states);
    }

    void requireEdges(long count) {
        if (count > edges) {
            throw new TooManyEdgesException(edges);
        }
    }

    void requireWork(long count) {
        require(ExceededLimit.WORK, count, work);
    }

    private static void require(ExceededLimit budget, long count, long limit) {
        if (count > limit) {
            throw new BudgetExceededException(budget, limit);
        }
    }
}
