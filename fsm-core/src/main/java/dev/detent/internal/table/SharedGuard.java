package dev.detent.internal.table;

import java.util.List;

/**
 * A Java guard whose single answer can serve several transitions of one selection.
 *
 * @param sources the distinct sources of those transitions
 * @param targets the distinct targets of the transitions that do not negate the guard, or of all the transitions if
 *     each one negates it. A transition that negates the guard is the alternative that is taken when the guard is
 *     false, so the guard is not being asked about that transition's target
 */
public record SharedGuard(List<Integer> sources, List<Integer> targets) {
    /**
     * Returns the states that the guard may receive as its source or its target. A guard that asks for the state fails
     * the step unless there is exactly one.
     */
    public List<Integer> states(CallSites.End end) {
        return end == CallSites.End.SOURCE ? sources : targets;
    }
}
