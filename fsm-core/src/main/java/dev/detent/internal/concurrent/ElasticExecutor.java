package dev.detent.internal.concurrent;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs tasks in order of arrival on a few daemon threads, and adds threads while those are blocked, so that a task that
 * hangs does not stop the others. This class is thread-safe.
 *
 * <p>The executor keeps {@code parallelism} threads that are not blocked, and starts them as tasks arrive. A thread
 * counts as blocked from one of the following moments until its task ends.
 *
 * <ul>
 *   <li>The task begins to wait through {@link ForkJoinPool#managedBlock}, as {@code CompletableFuture.join} does.
 *   <li>The watchdog finds the thread in the same task at two checks in a row. The watchdog cannot tell a read from a
 *       socket from a long computation, so both count. It makes checks only while tasks are queued.
 * </ul>
 *
 * <p>The queue may contain many more tasks that will block. The watchdog therefore starts several threads for each one
 * that it has just found blocked, and so passes n such tasks in O(log n) checks.
 *
 * <p>The JDK reports a managed wait only to the fork-join pool of the waiting thread, and on Java 17 such a pool cannot
 * be resized. Each thread here is therefore the only thread of a pool of its own, whose {@code saturate} callback
 * reports the wait. As a consequence, a parallel stream within a task runs on that task's thread alone.
 */
public final class ElasticExecutor implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(ElasticExecutor.class);

    /** The most threads of one executor, blocked or not. Beyond this number, tasks wait in the queue. */
    private static final int MAX_THREADS = 10_000;

    private static final int GROWTH_FACTOR = 4;
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(50);
    private static final long KEEP_ALIVE_MILLIS = 60_000;
    private static final long SPARE_KEEP_ALIVE_MILLIS = 100;
    private static final long WATCHDOG_KEEP_ALIVE_MILLIS = 1_000;

    /** The last item of the queue after a shutdown. A worker that takes this item puts it back and ends. */
    @SuppressWarnings("UnnecessaryLambda") // The item is recognized by its identity.
    private static final Runnable END_OF_QUEUE = () -> {};

    private enum Status {
        IDLE,
        RUNNING,
        /** The watchdog has found the worker in its current task once. */
        OBSERVED,
        BLOCKED
    }

    private final String threadName;
    private final int parallelism;
    private final Duration checkInterval;
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final Set<Worker> workers = ConcurrentHashMap.newKeySet();

    /** The number of workers that are not blocked, including those that are idle or still starting. */
    private final AtomicInteger unblocked = new AtomicInteger();

    private final ScheduledThreadPoolExecutor watchdog;
    private final AtomicBoolean checkScheduled = new AtomicBoolean();
    private final AtomicBoolean warnedOfLimit = new AtomicBoolean();
    private final AtomicBoolean shutDown = new AtomicBoolean();

    /**
     * Creates an executor, which has no thread until its first task.
     *
     * @param parallelism how many tasks run at once while none of them blocks
     */
    public ElasticExecutor(String threadName, int parallelism) {
        this(threadName, parallelism, CHECK_INTERVAL);
    }

    ElasticExecutor(String threadName, int parallelism, Duration checkInterval) {
        if (parallelism < 1) {
            throw new IllegalArgumentException("parallelism must be positive, not " + parallelism);
        }
        this.threadName = requireNonNull(threadName, "threadName");
        this.parallelism = parallelism;
        this.checkInterval = checkInterval;
        watchdog = new ScheduledThreadPoolExecutor(1, checks -> {
            Thread thread = new Thread(checks, threadName + "-watchdog");
            thread.setDaemon(true);
            return thread;
        });
        watchdog.setKeepAliveTime(WATCHDOG_KEEP_ALIVE_MILLIS, TimeUnit.MILLISECONDS);
        watchdog.allowCoreThreadTimeOut(true);
    }

    /**
     * Queues the task. Whatever the task throws goes to its thread's handler of uncaught exceptions.
     *
     * @throws RejectedExecutionException if the executor has been shut down
     */
    @Override
    public void execute(Runnable task) {
        // The flag is read again after queueing, because no worker might take a task that is behind the end.
        if (shutDown.get() || !queue.offer(task) || (shutDown.get() && queue.remove(task))) {
            throw new RejectedExecutionException(threadName + " has been shut down");
        }
        startWorkerIfNeeded();
        scheduleCheck();
    }

    /** Refuses new tasks, and returns at once. The queued tasks still run, and no thread is interrupted. */
    public void shutdown() {
        if (shutDown.compareAndSet(false, true)) {
            queue.add(END_OF_QUEUE);
        }
    }

    private boolean hasQueuedTasks() {
        Runnable first = queue.peek();
        return first != null && first != END_OF_QUEUE;
    }

    private void startWorkerIfNeeded() {
        for (int count = unblocked.get(); count < parallelism; count = unblocked.get()) {
            if (unblocked.compareAndSet(count, count + 1)) {
                startCountedWorker();
                return;
            }
        }
    }

    /** Starts a worker that {@link #unblocked} already counts. Returns false, and undoes the count, if it cannot. */
    private boolean startCountedWorker() {
        if (workers.size() < MAX_THREADS && new Worker().start()) {
            return true;
        }
        unblocked.decrementAndGet();
        if (!warnedOfLimit.getAndSet(true)) {
            LOG.warn(
                    "{}: no thread can be added to the {} that exist, so queued work waits",
                    threadName,
                    workers.size());
        }
        return false;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A check is never cancelled, and has no result.
    private void scheduleCheck() {
        if (!checkScheduled.get() && checkScheduled.compareAndSet(false, true)) {
            try {
                watchdog.schedule(this::check, checkInterval.toMillis(), TimeUnit.MILLISECONDS);
            } catch (OutOfMemoryError noThread) { // The task is queued, so its caller must not see a refusal.
                checkScheduled.set(false);
            }
        }
    }

    private void check() {
        try {
            if (hasQueuedTasks()) {
                replaceBlockedWorkers();
            }
        } finally {
            // The flag is cleared before the queue is read, so that either this thread sees a new task, or the thread
            // that queued the task sees the cleared flag.
            checkScheduled.set(false);
            if (hasQueuedTasks()) {
                scheduleCheck();
            }
        }
    }

    private void replaceBlockedWorkers() {
        int newlyBlocked = 0;
        for (Worker worker : workers) {
            if (worker.markBlockedIf(Status.OBSERVED)) {
                newlyBlocked++;
            } else {
                worker.status.compareAndSet(Status.RUNNING, Status.OBSERVED);
            }
        }
        int missing = parallelism - unblocked.get();
        int wanted = missing <= 0 ? 0 : Math.min(queue.size(), Math.max(missing, GROWTH_FACTOR * newlyBlocked));
        for (int started = 0; started < wanted && hasQueuedTasks(); started++) {
            unblocked.incrementAndGet();
            if (!startCountedWorker()) {
                return;
            }
        }
    }

    /** One thread, which takes tasks from the queue until it has been idle for its keep-alive time. */
    private final class Worker {
        final AtomicReference<Status> status = new AtomicReference<>(Status.IDLE);

        /** Starts the thread, and returns false if the operating system refuses. */
        boolean start() {
            ForkJoinPool pool = new ForkJoinPool(
                    1, this::newThread, null, true, 1, 1, 1, full -> beforeManagedWait(), 1, TimeUnit.SECONDS);
            workers.add(this);
            try {
                pool.execute(() -> work(pool));
                return true;
            } catch (OutOfMemoryError noThread) {
                workers.remove(this);
                return false;
            }
        }

        /** Makes a thread that, unlike those of the JDK's factory, inherits the context class loader. */
        private ForkJoinWorkerThread newThread(ForkJoinPool pool) {
            ForkJoinWorkerThread thread = new ForkJoinWorkerThread(pool) {};
            thread.setName(threadName);
            return thread;
        }

        /** Lets another thread take this one's place. Returns true, which tells the pool to let the wait begin. */
        private boolean beforeManagedWait() {
            if ((markBlockedIf(Status.RUNNING) || markBlockedIf(Status.OBSERVED)) && hasQueuedTasks()) {
                startWorkerIfNeeded();
            }
            return true;
        }

        boolean markBlockedIf(Status expected) {
            boolean marked = status.compareAndSet(expected, Status.BLOCKED);
            if (marked) {
                unblocked.decrementAndGet();
            }
            return marked;
        }

        private void work(ForkJoinPool pool) {
            try {
                while (runNextTask()) {
                    // An interrupt that one task has left must not fail the next task.
                    Thread.interrupted();
                }
            } finally {
                workers.remove(this);
                unblocked.decrementAndGet();
                pool.shutdown();
                // A task that was queued just now may have relied on this worker.
                if (hasQueuedTasks()) {
                    startWorkerIfNeeded();
                }
            }
        }

        /** Waits for a task and runs it. Returns false if the worker is to end. */
        private boolean runNextTask() {
            Runnable task = nextTask();
            if (task == null) {
                return false;
            }
            if (task == END_OF_QUEUE) {
                queue.add(END_OF_QUEUE);
                return false;
            }
            status.setRelease(Status.RUNNING);
            try {
                task.run();
            } catch (
                    Throwable thrown) { // Errors too: the pool would otherwise keep them in a future that nobody reads.
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), thrown);
            } finally {
                if (status.getAndSet(Status.IDLE) == Status.BLOCKED) {
                    unblocked.incrementAndGet();
                }
            }
            return true;
        }

        /** Returns the next task, or null if none has come within the keep-alive time or the wait was interrupted. */
        private @Nullable Runnable nextTask() {
            try {
                long keepAlive = unblocked.get() > parallelism ? SPARE_KEEP_ALIVE_MILLIS : KEEP_ALIVE_MILLIS;
                return queue.poll(keepAlive, TimeUnit.MILLISECONDS);
            } catch (InterruptedException interrupted) {
                return null;
            }
        }
    }
}
