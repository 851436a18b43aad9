package dev.detent;

import java.util.concurrent.CompletionStage;

/** A {@link Task} whose attempt ends when its stage does, with that stage's value or failure. */
@FunctionalInterface
public interface AsyncTask<C> {
    /** Starts one attempt. */
    CompletionStage<?> run(Attempt<C> attempt) throws Exception;
}
