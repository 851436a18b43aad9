package dev.detent.internal.prove;

import dev.detent.internal.table.Stride;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A point in the runs that a proof follows. It stands for every instance that is in the row and fits what is known.
 *
 * @param step null between steps
 * @param spent the signals of the active states that have been given
 * @param mark the state of the rule's {@link Monitor}
 */
record ProofState(int row, @Nullable Step step, Set<Integer> spent, Knowledge.Facts known, int mark) {
    static final ProofState BEFORE_START =
            new ProofState(Stride.BEFORE_START, Step.fresh(Set.of()), Set.of(), Knowledge.Facts.NONE, Monitor.START);

    /**
     * What is pending within a step.
     *
     * @param held the deferred events that may be waiting
     */
    record Step(List<Integer> raised, Set<Integer> held, Foresight foresight) {
        static Step fresh(Set<Integer> held) {
            return new Step(List.of(), held, Foresight.BEFORE_ACTIONS);
        }
    }

    ProofState with(@Nullable Step other) {
        return new ProofState(row, other, spent, known, mark);
    }

    boolean isBroken() {
        return step == null && mark == Monitor.BROKEN;
    }
}
