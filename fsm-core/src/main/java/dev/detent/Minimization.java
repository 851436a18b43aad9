package dev.detent;

import java.util.List;

/**
 * The size of a workflow at each stage of compilation. All but {@link #declared()} count configurations in which an
 * instance can rest, so they leave out a state that an unguarded {@code always} passes through.
 */
public interface Minimization {
    /** The written states. */
    int declared();

    /** The configurations that can be reached from the start. */
    int deterministic();

    /** The same, counting once those that no inputs tell apart. */
    int minimal();

    /** The configurations in the table that runs. Unreachable ones count, as stored instances may be in them. */
    int table();

    /** The groups of declared states that no inputs tell apart. If a group is merged, its first name survives. */
    List<List<String>> redundant();
}
