package dev.detent.internal.table;

import java.util.List;

/**
 * One microstep that can be taken from a row.
 *
 * @param trigger the number of an event or of an {@link InternalTrigger}, or {@link #ALWAYS}
 * @param target the number of the row to which the edge leads
 */
public record Edge(int trigger, Label label, int target, TransitionSet transitions) {
    public static final int ALWAYS = -1;

    public Edge withTarget(int row) {
        return new Edge(trigger, label, row, transitions);
    }

    /**
     * Returns whether this edge exists only to refuse an event with its guard's reason. The guard of such an edge is
     * never true in the edge's row.
     */
    public boolean onlyRefuses() {
        return label.isGuarded() && transitions.taken().isEmpty();
    }

    /**
     * Returns the states that this edge exits, given its source first, or enters, given its target first. They are the
     * active states of {@code own} that are within the domain of a transition, or that are not active in {@code other}.
     * The second test is needed because an edge of a nondeterministic workflow names the transition of only one branch,
     * and another branch may change state although the named one does not.
     */
    public List<Integer> affectedStates(StateHierarchy hierarchy, Configuration own, Configuration other) {
        return hierarchy.active(own.states()).stream()
                .filter(state -> transitions.taken().stream()
                                .anyMatch(enabled -> enabled.hasTarget() && hierarchy.contains(enabled.domain(), state))
                        || !hierarchy.isActive(state, other.states()))
                .toList();
    }
}
