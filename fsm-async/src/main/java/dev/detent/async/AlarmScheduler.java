package dev.detent.async;

import java.time.Clock;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs actions at given times on a workflow's clock, all from one thread. Setting and cancelling an alarm take O(log
 * alarms), and a cancelled alarm retains no memory. Thread-safe.
 */
final class AlarmScheduler {
    record Alarm(long time, long serial, Runnable action) {}

    // A clock can jump without notice. So while an alarm is set, the clock is read at least this often, in
    // milliseconds.
    private static final long SYSTEM_CLOCK_POLL_MILLIS = 1_000;
    private static final long OTHER_CLOCK_POLL_MILLIS = 10;

    private final Clock clock;
    private final ScheduledExecutorService thread;
    private final long pollMillis;
    private final TreeSet<Alarm> pending =
            new TreeSet<>(Comparator.comparingLong(Alarm::time).thenComparingLong(Alarm::serial));

    private long serials;
    private @Nullable Future<?> nextPoll;

    AlarmScheduler(Clock clock, ScheduledExecutorService thread) {
        this.clock = clock;
        this.thread = thread;
        pollMillis =
                clock.getClass() == Clock.systemUTC().getClass() ? SYSTEM_CLOCK_POLL_MILLIS : OTHER_CLOCK_POLL_MILLIS;
    }

    /**
     * Sets an alarm that runs the action at the given time, and returns the alarm.
     *
     * @param action must be quick, and must not throw
     */
    @SuppressWarnings("ReferenceEquality") // Alarms are never equal.
    synchronized Alarm set(long time, Runnable action) {
        Alarm alarm = new Alarm(time, serials++, action);
        pending.add(alarm);
        if (pending.first() == alarm) {
            scheduleNextPoll();
        }
        return alarm;
    }

    synchronized void cancel(@Nullable Alarm alarm) {
        if (alarm != null) {
            pending.remove(alarm);
        }
    }

    synchronized void clear() {
        pending.clear();
    }

    private void runDueAlarms() {
        long now = clock.millis();
        for (Alarm due = takeDue(now); due != null; due = takeDue(now)) {
            due.action().run();
        }
    }

    private synchronized @Nullable Alarm takeDue(long now) {
        if (!pending.isEmpty() && pending.first().time() <= now) {
            return pending.pollFirst();
        }
        scheduleNextPoll();
        return null;
    }

    private void scheduleNextPoll() {
        if (nextPoll != null) {
            nextPoll.cancel(false);
        }
        try {
            nextPoll = pending.isEmpty()
                    ? null
                    : thread.schedule(
                            this::runDueAlarms,
                            Math.min(pollMillis, pending.first().time() - clock.millis()),
                            TimeUnit.MILLISECONDS);
        } catch (RejectedExecutionException closed) {
            pending.clear();
        }
    }
}
