package dev.detent.internal.table;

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
}
