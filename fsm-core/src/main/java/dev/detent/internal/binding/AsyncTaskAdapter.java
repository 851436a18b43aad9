package dev.detent.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.detent.AsyncTask;
import dev.detent.Attempt;
import dev.detent.Task;
import java.util.concurrent.CompletionStage;

/** Adapts an async task to a {@link Task} that returns a future, so that there is only one kind of task binding. */
public record AsyncTaskAdapter<C>(AsyncTask<C> task) implements Task<C> {
    @Override
    public CompletionStage<?> run(Attempt<C> attempt) throws Exception {
        return requireNonNull(task.run(attempt), "the task returned null, not a future");
    }
}
