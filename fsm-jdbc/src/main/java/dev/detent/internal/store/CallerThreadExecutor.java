package dev.detent.internal.store;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;

/** Runs the parts of a blocking call in the caller's thread, so that they see its transaction and thread-locals. */
final class CallerThreadExecutor implements Executor {
    private final BlockingQueue<Runnable> parts = new LinkedBlockingQueue<>();

    @Override
    public void execute(Runnable part) {
        parts.add(part);
    }

    /**
     * Runs parts of the call until the reply is done, and returns the result. An interrupt does not end the wait, and
     * is restored afterwards: a caller that left early could not know whether its step was committed.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Waking cannot fail.
    <R> R runUntil(CompletableFuture<R> reply) {
        reply.whenComplete((answer, failure) -> execute(() -> {}));
        boolean interrupted = false;
        while (!reply.isDone()) {
            try {
                parts.take().run();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        try {
            return reply.join();
        } catch (CompletionException wrapper) {
            if (wrapper.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapper.getCause() instanceof RuntimeException failure ? failure : wrapper;
        }
    }
}
