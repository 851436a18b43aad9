package dev.detent.internal.step;

import dev.detent.StepFailedException;
import dev.detent.internal.table.Edge;

/**
 * Keeps a workflow's proven rules true in the steps that no proof has seen: those in which a Java action raises an
 * event. The interpreter consults it for such steps only. Implementations are thread-safe.
 */
public interface RuleEnforcer {
    /** Enforces nothing, for a table whose actions never raise. */
    RuleEnforcer NONE = before -> new StepCheck() {
        @Override
        public void take(Edge edge) {}

        @Override
        public void rest(InitialState after) {}
    };

    /** Follows one step. Its methods throw {@link StepFailedException} if the step must not go on. */
    interface StepCheck {
        /** Checks the step's next edge. */
        void take(Edge edge);

        /** Checks where the step would leave the instance. */
        void rest(InitialState after);
    }

    /** Begins to follow a step, from where the instance was before it. */
    StepCheck begin(InitialState before);
}
