package dev.detent.async;

import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.AttemptDisposition;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Schedules the pending work of one instance: sets an alarm for the next deadline, launches attempts and collects their
 * results. Only the thread that has the cell's turn may use the scheduler, except to call {@link #run}.
 */
final class InstanceScheduler<S, E, C> implements Runnable {
    // A due step that fails is tried again after this many milliseconds, then after twice that, and so on.
    private static final long FIRST_PAUSE = 1_000;
    private static final long MAX_PAUSE = 64_000;

    private final InstanceCell<S, E, C> cell;
    private AlarmScheduler.@Nullable Alarm alarm;

    /** The attempts whose results are still to be collected. The list is immutable, as most instances have none. */
    private List<AttemptRunner<S, E, C>> runners = List.of();

    private long pause;
    private long pausedUntil = Long.MIN_VALUE;

    InstanceScheduler(InstanceCell<S, E, C> cell) {
        this.cell = cell;
    }

    /**
     * Launches the attempts that are due, if allowed, and sets the alarm. Must be called after each change to the
     * instance. Returns false if no alarm and no attempt is left, so that the scheduler can be dropped.
     */
    boolean update(PendingWork pendingWork, boolean mayLaunch) {
        if (mayLaunch && !pendingWork.invocations().isEmpty()) {
            pendingWork.launchable(cell.core.program.clock().millis()).stream()
                    .filter(invocation -> !isRunning(invocation))
                    .toList()
                    .forEach(this::launch);
        }
        setAlarm(Math.max(
                pausedUntil,
                pendingWork.invocations().stream()
                        .filter(invocation -> !isRunning(invocation))
                        .mapToLong(Invocation::due)
                        .reduce(pendingWork.nextStepTime(), Math::min)));
        return alarm != null || !runners.isEmpty();
    }

    private boolean isRunning(Invocation invocation) {
        return runners.stream().anyMatch(runner -> runner.invocation.equals(invocation));
    }

    private void launch(Invocation invocation) {
        AttemptRunner<S, E, C> runner = new AttemptRunner<>(cell.core, cell.instance(), invocation);
        adopt(runner);
        runner.launch();
    }

    private void setAlarm(long time) {
        if (alarm == null || alarm.time() != time) {
            cell.core.alarms.cancel(alarm);
            alarm = time == PendingWork.NEVER ? null : cell.core.alarms.set(time, this);
        }
    }

    /**
     * Adds an attempt to those whose results are collected. The attempt may have been launched before the instance was
     * evicted and restored.
     */
    void adopt(AttemptRunner<S, E, C> runner) {
        if (!runners.contains(runner)) {
            runners = Stream.concat(runners.stream(), Stream.of(runner)).toList();
        }
    }

    /** Tells the instance of the attempts that have ended or timed out. */
    void collect(long now) {
        if (runners.isEmpty()) {
            return;
        }
        for (AttemptRunner<S, E, C> runner : runners) {
            cell.instance().collect(runner.attempt, now, disposition -> {
                cell.reporter().received(cell.instance(), disposition);
                // The invocation has succeeded, so a success of another attempt with the same key must not be reported
                // as a late result to undo.
                runners.stream()
                        .filter(other -> disposition.kind() == AttemptDisposition.Kind.SUCCEEDED
                                && other.invocation.key().equals(runner.invocation.key()))
                        .forEach(other -> other.attempt.dismiss());
            });
        }
        runners = runners.stream().filter(runner -> !runner.attempt.isSettled()).toList();
    }

    /** Cancels the alarm and reports uncollected results as late, because the instance is leaving the runtime. */
    void abandon() {
        setAlarm(PendingWork.NEVER);
        runners.forEach(AttemptRunner::reportLate);
    }

    void dueStepFailed() {
        pause = Math.min(Math.max(2 * pause, FIRST_PAUSE), MAX_PAUSE);
        pausedUntil = cell.core.program.clock().millis() + pause;
    }

    void dueStepCommitted() {
        pause = 0;
        pausedUntil = Long.MIN_VALUE;
    }

    /** Clears the alarm, so that the next update sets a new one even if its time is the same. */
    void clearAlarm() {
        setAlarm(PendingWork.NEVER);
    }

    /** Wakes the instance when the alarm fires, on the alarm thread. A runtime that is closing ignores deadlines. */
    @Override
    public void run() {
        if (!cell.core.isClosing()) {
            cell.core.postInternal(cell.id, new InputEnvelope.Wake<>(null));
        }
    }
}
