package dev.detent.internal.threads;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;

/** Runs the parts of a blocking call in the caller's thread, so that they see its transaction and thread-locals. */
public final class CallerThreadExecutor implements Executor {

    private final BlockingQueue<Runnable> parts = new LinkedBlockingQueue<>();

    private final Executor afterwards;
    private volatile boolean hasCallerLeft;

    /**
     * Creates the executor of one call.
     *
     * @param afterwards runs the parts that are left if the caller stops waiting
     */
    public CallerThreadExecutor(Executor afterwards) {
        this.afterwards = afterwards;
    }

    @Override
    public void execute(Runnable part) {
        parts.add(part);
        if (hasCallerLeft) {
            handOver();
        }
    }

    private void handOver() {
        for (Runnable part = parts.poll(); part != null; part = parts.poll()) {
            afterwards.execute(part);
        }
    }

    /**
     * Runs parts of the call until the reply is done, and returns the result. The thread's interrupt flag is kept.
     *
     * @param onInterrupt runs if the thread is interrupted while it waits. The wait goes on unless that completes the
     *     reply
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Waking cannot fail.
    public <R> R runUntil(CompletableFuture<R> reply, Runnable onInterrupt) {
        Thread caller = Thread.currentThread();
        reply.whenComplete((answer, failure) -> {
            if (!caller.equals(Thread.currentThread())) {
                parts.add(() -> {});
            }
        });
        boolean interrupted = false;
        while (!reply.isDone()) {
            try {
                Runnable ready = parts.poll();
                if (ready == null && interrupted) {
                    onInterrupt.run();
                }
                // The flag is set aside, because a pool would refuse a connection to a step that must still be stored.
                interrupted |= ready != null && Thread.interrupted();
                (ready == null ? parts.take() : ready).run();
            } catch (InterruptedException e) {
                interrupted = true;
                onInterrupt.run();
            }
        }

        hasCallerLeft = true;
        handOver();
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
