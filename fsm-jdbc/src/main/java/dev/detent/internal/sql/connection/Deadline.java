package dev.detent.internal.sql.connection;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs an action, in a thread of its own, unless the deadline is closed in time. Thread-safe.
 *
 * <p>Nearly every deadline is closed within a millisecond, and a timer task for each would wake the timer's thread each
 * time. So a deadline only joins a set, which one thread checks at intervals for as long as the set has members.
 */
final class Deadline implements AutoCloseable {
    private static final long CHECK_EVERY_MILLIS = 250;
    private static final long IDLE_THREAD_SECONDS = 5;

    private static final Set<Deadline> OPEN = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean IS_CHECK_SCHEDULED = new AtomicBoolean();
    private static final ScheduledThreadPoolExecutor CHECKS = newTimer();

    private final long dueAt;
    private final Runnable action;
    private boolean isClosed;

    private Deadline(long dueAt, Runnable action) {
        this.dueAt = dueAt;
        this.action = action;
    }

    static Deadline after(long millis, Runnable action) {
        Deadline deadline = new Deadline(System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis), action);
        OPEN.add(deadline);
        scheduleCheck();
        return deadline;
    }

    private static ScheduledThreadPoolExecutor newTimer() {
        var timer = new ScheduledThreadPoolExecutor(1, Deadline::newThread);
        timer.setKeepAliveTime(IDLE_THREAD_SECONDS, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }

    private static Thread newThread(Runnable task) {
        Thread thread = new Thread(task, "detent-store-timeout");
        thread.setDaemon(true);
        return thread;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A check has no result.
    private static void scheduleCheck() {
        if (IS_CHECK_SCHEDULED.compareAndSet(false, true)) {
            CHECKS.schedule(Deadline::check, CHECK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private static void check() {
        // The flag is cleared first, so that a new deadline is either seen below or schedules a check itself.
        IS_CHECK_SCHEDULED.set(false);
        if (!OPEN.isEmpty()) {
            scheduleCheck();
        }
        long now = System.nanoTime();
        for (Deadline deadline : List.copyOf(OPEN)) {
            if (now - deadline.dueAt >= 0 && OPEN.remove(deadline)) {
                newThread(deadline::expire).start();
            }
        }
    }

    private synchronized void expire() {
        if (!isClosed) {
            action.run();
        }
    }

    /**
     * Cancels the deadline. Waits for an action that has begun, so that the action cannot affect the next use of a
     * connection.
     */
    @Override
    public synchronized void close() {
        isClosed = true;
        OPEN.remove(this);
    }
}
