package dev.detent.internal.table;

/**
 * A way out of a row.
 *
 * @param trigger an event's number, or {@link #ALWAYS}
 * @param target a row's number
 */
public record Edge(int trigger, Label label, int target) {
    public static final int ALWAYS = -1;

    public Edge withTarget(int row) {
        return new Edge(trigger, label, row);
    }
}
