package dev.detent;

/**
 * A bound on the size of a definition or on the work of loading it. When a limit is exceeded, loading stops with a
 * {@code too-large} error that names the limit. The product of regions and history is the exception: a chart whose
 * product is too large runs without it.
 */
public enum Limit {
    /**
     * The bytes in a file, with YAML aliases counted as expanded. This limit also bounds the number of values in the
     * file.
     */
    FILE_SIZE(16 * 1024 * 1024),
    /** Depth of nested states, lists, maps and brackets. */
    NESTING(100),
    /** The number of declared states, and the number of configurations. */
    STATES(200_000),
    /**
     * The number of transitions, counted once for each source and event, each configuration, and each combination of
     * answers from their guards.
     */
    TRANSITIONS(1_000_000),
    /** The work of flattening and determinizing, measured by the size of what they compute, and the work of proofs. */
    WORK(20_000_000),
    /**
     * The number of configurations up to which a chart with regions or history runs from a table. A larger chart is not
     * refused: it runs on bit sets.
     */
    TABLE_ROWS(5_000);

    private final int defaultValue;

    Limit(int defaultValue) {
        this.defaultValue = defaultValue;
    }

    public int defaultValue() {
        return defaultValue;
    }
}
