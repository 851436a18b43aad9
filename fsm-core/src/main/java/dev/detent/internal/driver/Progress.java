package dev.detent.internal.driver;

import dev.detent.Outcome;
import dev.detent.internal.step.AsyncActionCall;
import org.jspecify.annotations.Nullable;

/** What an {@link InstanceDriver} has just done, or needs its runtime to do before it can continue. */
public sealed interface Progress<S, E, C>
        permits StepResult, Progress.Suspended, Progress.ActionsAhead, Progress.Launch, Progress.Finished {
    /** A step waits for an async action. The runtime asks the driver to continue once the action has ended. */
    record Suspended<S, E, C>(AsyncActionCall<S, E, C> action) implements Progress<S, E, C> {}

    /** The next step may run a Java action. The runtime asks the driver to continue once it has locked the instance. */
    record ActionsAhead<S, E, C>() implements Progress<S, E, C> {}

    /** An attempt is to be made. The runtime notes on the attempt when it begins and how it ends. */
    record Launch<S, E, C>(RunningAttempt<C> attempt) implements Progress<S, E, C> {}

    /**
     * The command has ended.
     *
     * @param outcome the outcome of the command's own step, if that step was taken and has one
     * @param failure the failure of the step that ended the command, which has already been given as a result
     * @param overBudget whether the {@link StepBudget} ended the command before its own step
     */
    record Finished<S, E, C>(
            @Nullable Outcome<S, E> outcome, @Nullable Throwable failure, boolean overBudget)
            implements Progress<S, E, C> {
        /** Returns this value, or throws the failure if there is one. */
        public Finished<S, E, C> orThrow() {
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure != null) {
                throw (RuntimeException) failure;
            }
            return this;
        }
    }
}
