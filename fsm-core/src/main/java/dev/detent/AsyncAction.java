package dev.detent;

import java.util.concurrent.CompletionStage;

/**
 * An action that ends when its stage does. The step waits for it without holding a thread, and fails if it fails. The
 * call stays valid until then, from any thread.
 *
 * <pre>{@code
 * .runAsync("capture", call -> gateway.capture(call.context().total()))
 * }</pre>
 */
@FunctionalInterface
public interface AsyncAction<S, E, C> {
    /** Starts the work. The step goes on when the stage completes, and fails if it fails. */
    CompletionStage<?> run(Call<S, E, C> call) throws Exception;
}
