package dev.detent.internal.store;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;

/** The threads that an engine's stores share. All are daemons, and start only when they are needed. */
final class StoreThreads implements Executor {
    private static final int MIN_FOR_STEPS = 8;
    private static final int MAX_FOR_TIMERS = 256;

    /**
     * The pool for work that blocks. It has no limit of its own: the batchers and the workers limit their use of it,
     * except for attempts that keep running after their time-out.
     */
    private final ExecutorService blocking = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "detent-store");
        thread.setDaemon(true);
        return thread;
    });

    /** The default pool for steps. A fork-join pool adds a thread when an action joins the future of another call. */
    private final ExecutorService steps;

    /**
     * Creates the pools. The pool for steps has a thread for each timer that may run at once, so that the blocking
     * actions of one workflow's timers leave a thread to the other workflows.
     */
    StoreThreads(int concurrency) {
        int parallelism = Math.max(
                Math.max(MIN_FOR_STEPS, Runtime.getRuntime().availableProcessors()),
                Math.min(concurrency, MAX_FOR_TIMERS));
        steps = new ForkJoinPool(parallelism, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true);
    }

    Executor steps() {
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

    void close() {
        blocking.shutdown();
        steps.shutdown();
    }
}
