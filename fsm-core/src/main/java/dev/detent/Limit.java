package dev.detent;

/** A bound on the size of a definition. Past one, loading stops with a {@code too-large} error that names it. */
public enum Limit {
    /** Bytes in a file, with YAML aliases counted as expanded. */
    FILE_SIZE(16 * 1024 * 1024),
    /** Depth of nested states, lists, maps and brackets. */
    NESTING(100),
    /** Declared states, and configurations. */
    STATES(200_000),
    /** Transitions, counted once for each of their sources and events. */
    TRANSITIONS(2_000_000),
    /** The work of determinizing, charged by the total size of the sets of states that it computes. */
    WORK(20_000_000);

    private final int defaultValue;

    Limit(int defaultValue) {
        this.defaultValue = defaultValue;
    }

    public int defaultValue() {
        return defaultValue;
    }
}
