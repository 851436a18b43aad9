package dev.detent.internal.compile;

import dev.detent.internal.model.Transition;
import dev.detent.internal.table.Label;

/**
 * One way out of a declared state.
 *
 * @param rank its turn among the state's branches for this trigger; branches of one rank are followed together
 */
record Branch(int trigger, int rank, Label label, int target, Transition declared) {}
