package dev.detent.internal.verify.proof;

import dev.detent.internal.table.Macrostep;
import dev.detent.internal.verify.search.LookaheadPhase;
import dev.detent.internal.verify.search.RuleMonitor;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A state of a proof's search. It stands for every instance that is in the row and whose data fits the known facts.
 *
 * @param step the progress of the current step, or null between steps
 * @param spentTriggers the internal triggers of the active states that have already occurred
 * @param monitorState the state of the rule's {@link RuleMonitor}
 */
public record ProofState(
        int row, @Nullable Step step, Set<Integer> spentTriggers, AbstractValuation.Facts known, int monitorState) {
    public static final ProofState BEFORE_START = new ProofState(
            Macrostep.BEFORE_START, Step.fresh(Set.of()), Set.of(), AbstractValuation.Facts.NONE, RuleMonitor.START);

    /**
     * The events that are pending within a step, and the phase of the step's lookahead.
     *
     * @param deferredEvents the deferred events that may be waiting
     */
    public record Step(List<Integer> raised, Set<Integer> deferredEvents, LookaheadPhase lookaheadPhase) {
        static Step fresh(Set<Integer> deferred) {
            return new Step(List.of(), deferred, LookaheadPhase.BEFORE_ACTIONS);
        }
    }

    ProofState with(@Nullable Step other) {
        return new ProofState(row, other, spentTriggers, known, monitorState);
    }

    public boolean isBroken() {
        return step == null && monitorState == RuleMonitor.BROKEN;
    }

    /** Mixes the triggers, because the hash of a set is the sum of its small numbers, which many sets share. */
    @Override
    public int hashCode() {
        int triggers = 0;
        for (int trigger : spentTriggers) {
            triggers += Integer.rotateLeft(trigger * 0x9E3779B9, 15) * 0x85EBCA6B;
        }
        return Objects.hash(row, step, triggers, known, monitorState);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ProofState state
                && row == state.row
                && monitorState == state.monitorState
                && Objects.equals(step, state.step)
                && spentTriggers.equals(state.spentTriggers)
                && known.equals(state.known);
    }
}
