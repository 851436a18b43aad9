package dev.detent.internal.table;

/**
 * A declared transition, as taken from one of its sources.
 *
 * @param transition the position of the transition in the definition
 * @param target the transition's first target, or its source if it has no target
 * @param domain the state within which the transition exits and enters states, or {@link #NO_TARGET}
 */
public record EnabledTransition(int transition, int source, int target, int domain) {
    /** The domain of a transition that has no target. */
    public static final int NO_TARGET = -2;

    public boolean hasTarget() {
        return domain != NO_TARGET;
    }
}
