package dev.detent;

import java.util.List;

/**
 * The size of a workflow at each phase of compilation. Every count but {@link #declared()} is of configurations in
 * which an instance can rest, and so leaves out a state that an unguarded {@code always} transition passes through.
 */
public interface Minimization {
    /** Stands for each count of configurations in a chart that has more of them than the limits allow to list. */
    int UNKNOWN = -1;
    /** Returns the number of states in the definition. */
    int declared();

    /** Returns the number of configurations that can be reached from the start. */
    int deterministic();

    /** Returns the number of reachable configurations, where those that no inputs tell apart count as one. */
    int minimal();

    /**
     * Returns the number of configurations in the table that runs. Unreachable configurations are included, because
     * stored instances may be in them.
     */
    int table();

    /**
     * Returns the groups of declared states that no inputs tell apart. If a group is merged, its first state is the
     * representative.
     */
    List<List<String>> redundant();
}
