package dev.detent.internal.compile.flatten;

import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.TransitionSet;

/**
 * One way out of a configuration.
 *
 * @param rank its turn among the branches for this trigger; branches of one rank are followed together
 * @param target a configuration's number
 */
public record ConfigurationEdge(int trigger, int rank, Label label, int target, TransitionSet transitionSet) {
    Edge toward(int row) {
        return new Edge(trigger, label, row, transitionSet);
    }
}
