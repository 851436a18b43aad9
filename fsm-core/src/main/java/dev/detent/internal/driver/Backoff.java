package dev.detent.internal.driver;

/** The pause before work that has failed is tried again: a second, and then twice as long each time up to a limit. */
public enum Backoff {
    /** The backoff of an instance in memory, which grows to 64 seconds. */
    IN_MEMORY(6),

    /** The backoff of a stored instance, for which each try costs a read and a write. It grows to 256 seconds. */
    STORED(8);

    private static final long FIRST_PAUSE = 1_000;

    private final int maxDoublings;

    Backoff(int maxDoublings) {
        this.maxDoublings = maxDoublings;
    }

    /** Returns the pause in milliseconds after this many failures in a row, which must be at least one. */
    public long pauseAfter(int failures) {
        return FIRST_PAUSE << Math.min(failures - 1, maxDoublings);
    }

    public long maxPause() {
        return FIRST_PAUSE << maxDoublings;
    }
}
