package dev.detent;

/** A bound on the size of a definition. Past one, loading stops with a {@code too-large} error that names it. */
public enum Limit {
    /** Bytes in a file, with YAML aliases counted as expanded. It also bounds the number of values in the file. */
    FILE_SIZE(16 * 1024 * 1024),
    /** Depth of nested states, lists, maps and brackets. */
    NESTING(100),
    /** Declared states, and configurations. */
    STATES(200_000),
    /** Transitions, counted for each source and event, each configuration, and each way that their guards can go. */
    TRANSITIONS(1_000_000),
    /** The work of flattening and determinizing, charged by the size of what they compute; and that of proofs. */
    WORK(20_000_000);

    private final int defaultValue;

    Limit(int defaultValue) {
        this.defaultValue = defaultValue;
    }

    public int defaultValue() {
        return defaultValue;
    }
}
