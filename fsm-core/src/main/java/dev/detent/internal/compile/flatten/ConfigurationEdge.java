package dev.detent.internal.compile.flatten;

import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.TransitionSet;

/**
 * An edge from one configuration to another, which stands for one microstep.
 *
 * @param rank the order in which the edge is tried among the edges for its trigger; edges of equal rank are followed
 *     together
 * @param target the number of the target configuration
 */
public record ConfigurationEdge(int trigger, int rank, Label label, int target, TransitionSet transitionSet) {
    Edge toTableEdge(int row) {
        return new Edge(trigger, label, row, transitionSet);
    }
}
