package dev.detent.internal.table;

import java.util.List;

/**
 * A Java guard whose one answer can serve several transitions of a selection.
 *
 * @param sources the distinct sources of those transitions
 * @param targets the distinct targets of those that do not negate the guard, or else of all of them. A transition with
 *     the negated guard is the way that is taken otherwise, so the guard is not being asked about its target
 */
public record SharedGuard(List<Integer> sources, List<Integer> targets) {
    /** Returns the states that the guard may be told of. Asking fails the step unless there is just one. */
    public List<Integer> states(CallSites.End end) {
        return end == CallSites.End.SOURCE ? sources : targets;
    }
}
