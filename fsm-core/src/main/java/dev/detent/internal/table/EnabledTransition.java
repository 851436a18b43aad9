package dev.detent.internal.table;

/**
 * A declared transition, as taken from one of its sources.
 *
 * @param transition its position in the definition
 * @param target its first target; its source if it has none
 * @param domain the state within which it leaves and enters states, or {@link #NO_TARGET}
 */
public record EnabledTransition(int transition, int source, int target, int domain) {
    /** The domain of a transition that has no target. */
    public static final int NO_TARGET = -2;

    public boolean hasTarget() {
        return domain != NO_TARGET;
    }
}
