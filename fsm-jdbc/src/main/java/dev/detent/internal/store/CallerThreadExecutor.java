package dev.detent.internal.store;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;

/** Runs the parts of a blocking call in the thread that waits for it, with its transaction and its thread-locals. */
final class CallerThreadExecutor implements Executor {
    private final BlockingQueue<Runnable> parts = new LinkedBlockingQueue<>();

    @Override
    public void execute(Runnable part) {
        parts.add(part);
    }

    /** An interrupt is kept for later: a caller that left early could not know whether its step holds. */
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
