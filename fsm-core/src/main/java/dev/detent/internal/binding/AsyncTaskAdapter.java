package dev.detent.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.detent.AsyncTask;
import dev.detent.Attempt;
import dev.detent.Task;
import java.util.concurrent.CompletionStage;

/** An async task as a task whose value is its stage, so that there is one kind of binding. */
public record AsyncTaskAdapter<C>(AsyncTask<C> task) implements Task<C> {
    @Override
    public CompletionStage<?> run(Attempt<C> attempt) throws Exception {
        return requireNonNull(task.run(attempt), "the task returned null, not a future");
    }
}
