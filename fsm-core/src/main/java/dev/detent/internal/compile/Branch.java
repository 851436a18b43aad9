package dev.detent.internal.compile;

import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Hops;
import dev.detent.internal.table.Label;

/**
 * One way out of a configuration.
 *
 * @param rank its turn among the branches for this trigger; branches of one rank are followed together
 * @param target a configuration's number
 */
record Branch(int trigger, int rank, Label label, int target, Hops hops) {
    Edge toward(int row) {
        return new Edge(trigger, label, row, hops);
    }
}
