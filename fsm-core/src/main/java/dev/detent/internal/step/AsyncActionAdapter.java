package dev.detent.internal.step;

import dev.detent.Action;
import dev.detent.AsyncAction;
import dev.detent.Call;

/**
 * Adapts an async action to {@link Action}, so that a microstep has only one kind of operation and one loop runs them
 * all.
 */
public record AsyncActionAdapter<S, E, C>(AsyncAction<S, E, C> action) implements Action<S, E, C> {
    @Override
    public void run(Call<S, E, C> call) throws Exception {
        ((StepContext<S, E, C>) call).await(action);
    }
}
