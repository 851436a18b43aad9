package dev.detent.internal.table;

/**
 * A way out of a row.
 *
 * @param trigger an event's number, a {@link InternalTrigger}'s, or {@link #ALWAYS}
 * @param target a row's number
 */
public record Edge(int trigger, Label label, int target, TransitionSet transitions) {
    public static final int ALWAYS = -1;

    public Edge withTarget(int row) {
        return new Edge(trigger, label, row, transitions);
    }

    /** Whether it is there only to refuse with its guard's reason: in this row that guard is never true. */
    public boolean onlyRefuses() {
        return label.isGuarded() && transitions.taken().isEmpty();
    }
}
