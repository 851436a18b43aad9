package dev.detent.internal.driver;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Outcome;
import dev.detent.internal.step.Interpreter;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A call that waits for an instance to reach a state. */
public record StateWaiter<S>(S state, CompletableFuture<Void> reply) {
    /** Completes the wait if the instance is in the state, or has passed through it in its latest step. */
    public <E> void completeIfReached(Interpreter<S, E, ?> instance, @Nullable Outcome<S, E> latest) {
        if (instance.hasReached(state, latest)) {
            reply.complete(null);
        }
    }

    /**
     * Completes the wait as {@link #completeIfReached} does, or fails it if the instance has finished elsewhere. The
     * caller must know that no earlier step has passed through the state. Returns whether the wait has ended.
     */
    public <E> boolean settle(Interpreter<S, E, ?> instance, @Nullable Outcome<S, E> latest) {
        completeIfReached(instance, latest);
        if (!reply.isDone() && instance.isDone()) {
            reply.completeExceptionally(new IllegalStateException(
                    quote(instance.id()) + " has finished in " + instance.state() + ", so it cannot reach " + state));
        }
        return reply.isDone();
    }
}
