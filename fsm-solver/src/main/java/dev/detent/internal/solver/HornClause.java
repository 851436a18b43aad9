package dev.detent.internal.solver;

/**
 * One way from a node of the control graph to another. The formula's first variables are the data before, and the next
 * as many are the data after.
 */
record HornClause(int from, int to, Formula formula) {
    /** The node before the starting data has been chosen. */
    static final int SOURCE = -1;

    /** The node of every run that has broken the rule. */
    static final int BROKEN = -2;
}
