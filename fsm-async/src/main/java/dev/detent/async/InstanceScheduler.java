package dev.detent.async;

import dev.detent.internal.driver.AttemptTracker;
import dev.detent.internal.driver.Backoff;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.FamilyChanges;
import dev.detent.internal.driver.InstanceDriver;
import dev.detent.internal.driver.LaunchPolicy;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.driver.StepBudget;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.pending.PendingWork;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the pending work of one instance: sets an alarm for the next deadline, and hands attempts to the task
 * executor. Only the thread that has the cell's turn may use the scheduler, except to call {@link #run}.
 */
final class InstanceScheduler<S, E, C> implements Runnable {
    private final InstanceCell<S, E, C> cell;
    private final AttemptTracker<C> attempts = new AttemptTracker<>();
    private final FamilyChanges.Watch familyWatch;
    private AlarmScheduler.@Nullable Alarm alarm;

    /** How often in a row a due step has failed. */
    private int failures;

    private long pausedUntil = Long.MIN_VALUE;

    InstanceScheduler(InstanceCell<S, E, C> cell) {
        this.cell = cell;
        familyWatch = new FamilyChanges.Watch(cell.instance().family());
    }

    /** Tells the instance's parent and children of what has changed since the last call. */
    void tellFamily(long time) {
        FamilyChanges changes = familyWatch.poll(cell.instance(), time);
        if (!FamilyChanges.NONE.equals(changes)) {
            cell.core.family.tell(cell, changes);
        }
    }

    /** Takes over a child that is new or has been restored. One that has finished reports its end again. */
    void adopted() {
        cell.awaitByParent();
        tellFamily(cell.instance().now());
    }

    InstanceDriver<S, E, C> driverFor(Command<E> command) {
        return new InstanceDriver<>(
                cell.instance(), cell.reporter(), attempts, LaunchPolicy.BACKGROUND, StepBudget.UNLIMITED, command);
    }

    /**
     * Launches the attempts that are due, and sets the alarm. Must be called after each call to the instance. Returns
     * false if no alarm, no attempt and no family is left, so that the scheduler can be dropped.
     */
    boolean update() {
        attempts.withdrawUnbegun(cell.instance());
        if (!cell.isShut() && !cell.instance().pendingWork().runnable().isEmpty()) {
            long now = cell.instance().now();
            for (RunningAttempt<C> attempt = attempts.launchNext(cell.instance(), now);
                    attempt != null;
                    attempt = attempts.launchNext(cell.instance(), now)) {
                launch(attempt);
            }
        }
        PendingWork pendingWork =
                cell.isShut() ? PendingWork.NONE : cell.instance().pendingWork();
        setAlarm(Math.max(pausedUntil, attempts.nextWakeTime(pendingWork)));
        return alarm != null
                || !pendingWork.family().isNone()
                || !attempts.unsettled().isEmpty();
    }

    /**
     * Runs the attempt. A runtime that is closing still runs the tasks that its callers' steps start, but no others.
     */
    void launch(RunningAttempt<C> attempt) {
        if (!cell.core.isClosing() || !(cell.current() instanceof InputEnvelope.WakeCall)) {
            new AttemptRunner<>(cell.core, cell.instance(), attempt).launch();
        }
    }

    /**
     * Clears the alarm, so that the next update sets a new one even if its time is the same.
     *
     * @param attempt the attempt that woke the instance, if any. It may have been launched before the instance was
     *     evicted and restored
     */
    void woken(@Nullable RunningAttempt<C> attempt) {
        setAlarm(PendingWork.NEVER);
        if (attempt != null) {
            attempts.add(attempt);
        }
    }

    /** Delays the alarm after a due step has failed, and ends that delay once a step has succeeded. */
    void updateBackoff(StepResult<S, E, C> result) {
        if (result instanceof StepResult.Failed<S, E, C> failed
                && (failed.origin() == StepResult.Origin.DEADLINE || failed.origin() == StepResult.Origin.START)) {
            failures++;
            pausedUntil = cell.instance().now() + Backoff.IN_MEMORY.pauseAfter(failures);
        } else if (result instanceof StepResult.Stepped) {
            failures = 0;
            pausedUntil = Long.MIN_VALUE;
        }
    }

    /** Cancels the alarm and reports unrecorded results as late, because the instance is leaving the runtime. */
    void abandon() {
        setAlarm(PendingWork.NEVER);
        for (RunningAttempt<C> attempt : attempts.unsettled()) {
            attempt.claim().ifPresent(result -> cell.reporter().lateResultAfterRelease(cell.instance(), result));
        }
    }

    private void setAlarm(long time) {
        if (alarm == null || alarm.time() != time) {
            cell.core.alarms.cancel(alarm);
            alarm = time == PendingWork.NEVER ? null : cell.core.alarms.set(time, this);
        }
    }

    /** Wakes the instance when the alarm fires, on the alarm thread. A runtime that is closing ignores deadlines. */
    @Override
    public void run() {
        if (!cell.core.isClosing()) {
            cell.core.postInternal(cell.id, new InputEnvelope.WakeCall<>(null));
        }
    }
}
