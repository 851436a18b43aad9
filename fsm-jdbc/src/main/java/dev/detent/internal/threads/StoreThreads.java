package dev.detent.internal.threads;

import dev.detent.internal.concurrent.ElasticExecutor;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** The threads that an engine's stores share. All are daemons, and start only when they are needed. */
public final class StoreThreads implements Executor {
    private static final int MIN_FOR_STEPS = 8;

    /**
     * The pool for work that blocks. It has no limit of its own: the batchers and the workers limit their use of it,
     * except for attempts and deliveries that keep running after a time-out or a lease.
     */
    private final ExecutorService blocking = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "detent-store");
        thread.setDaemon(true);
        return thread;
    });

    /** The default pool for steps, which adds threads while actions block those that it has. */
    private final ElasticExecutor steps = new ElasticExecutor(
            "detent-store-step", Math.max(MIN_FOR_STEPS, Runtime.getRuntime().availableProcessors()));

    public Executor steps() {
        return steps;
    }

    /**
     * Runs a task that may block. Once the engine has closed, the task runs in the current thread, so that every future
     * completes.
     */
    @Override
    public void execute(Runnable task) {
        try {
            blocking.execute(task);
        } catch (RejectedExecutionException closed) {
            task.run();
        }
    }

    public void close() {
        blocking.shutdown();
        steps.shutdown();
    }
}
