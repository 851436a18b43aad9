package dev.detent.internal.driver;

import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.TaskAttempt;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * An attempt from its launch until the instance has recorded its time-out, if any, and its result. Both are noted with
 * their times, so the outcome does not depend on when the instance looks at them. One thread may run the attempt while
 * another drives the instance.
 */
public final class RunningAttempt<C> {
    private record Ending<C>(TaskAttempt.Result<C> result, long time) {}

    private final TaskAttempt<C> attempt;
    private final AtomicBoolean claimed = new AtomicBoolean();
    /** Whether it has been decided if the task is called: the attempt has begun, or has been withdrawn. */
    private final AtomicBoolean isPastWithdrawal = new AtomicBoolean();

    private volatile long deadline = PendingWork.NEVER;
    private volatile @Nullable Ending<C> ending;
    private volatile boolean timedOut;

    /** When the attempt is to be launched again, if its launch came to nothing. */
    private long relaunchTime = PendingWork.NEVER;

    public RunningAttempt(TaskAttempt<C> attempt) {
        this.attempt = attempt;
    }

    public TaskAttempt<C> attempt() {
        return attempt;
    }

    /** Starts the attempt's time-out, and returns the deadline. */
    public long begin(long now) {
        setDeadline(attempt.deadline(now));
        return deadline;
    }

    /** Returns true to the first caller only, who either calls the task or withdraws the attempt. */
    public boolean reserve() {
        return !isPastWithdrawal.getAndSet(true);
    }

    /** Sets the deadline of an attempt that began before its instance was last loaded. */
    public void setDeadline(long time) {
        deadline = time;
    }

    /** Returns the time at which the attempt times out, or {@link PendingWork#NEVER}. */
    public long deadline() {
        return deadline;
    }

    /** Notes that the task was never called, so that the same attempt is launched again at the given time. */
    public void relaunchAt(long time) {
        relaunchTime = time;
    }

    /** Returns the time at which the attempt is launched again, or {@link PendingWork#NEVER}. */
    public long relaunchTime() {
        return relaunchTime;
    }

    public void end(TaskAttempt.Result<C> result, long now) {
        ending = new Ending<>(result, now);
    }

    /** Marks the result as unwanted, so that it can no longer be claimed. */
    public void dismiss() {
        claimed.set(true);
    }

    /**
     * Returns the result to the first caller only. Returns empty while the attempt runs, or if the attempt failed after
     * its time-out was already recorded.
     */
    public Optional<TaskAttempt.Result<C>> claim() {
        Ending<C> ended = ending;
        return ended == null
                        || claimed.getAndSet(true)
                        || (timedOut && ended.result().failure().isPresent())
                ? Optional.empty()
                : Optional.of(ended.result());
    }

    /** Returns the failure that {@link #claim} leaves out, because the attempt's time-out had been recorded. */
    Optional<TaskAttempt.Result<C>> failureAfterTimeOut() {
        return Optional.ofNullable(ending)
                .map(Ending::result)
                .filter(result -> timedOut && result.failure().isPresent());
    }

    /** Returns whether the result has been claimed or dismissed. */
    public boolean isSettled() {
        return claimed.get();
    }

    /** Returns the time at which the attempt ended, or {@link PendingWork#NEVER} while it runs. */
    long endTime() {
        Ending<C> ended = ending;
        return ended == null ? PendingWork.NEVER : ended.time();
    }

    /** Returns the time of the time-out or the result that is to be recorded next, or {@link PendingWork#NEVER}. */
    long nextTime() {
        if (isSettled()) {
            return PendingWork.NEVER;
        }
        return timedOut ? endTime() : Math.min(deadline, endTime());
    }

    /**
     * Returns whether the next time-out or result is recorded before a step that is due at the given time. At equal
     * times it is, except for a result that follows a time-out, because that step may be the time-out's own.
     */
    boolean precedesStepAt(long stepTime) {
        return timedOut ? nextTime() < stepTime : nextTime() <= stepTime;
    }

    /** Marks the attempt as timed out if that is what {@link #nextTime} stands for, and returns whether it did. */
    boolean timeOut() {
        boolean timesOutNow = !timedOut && deadline <= endTime();
        timedOut = timedOut || timesOutNow;
        return timesOutNow;
    }

    /** Returns whether this is the attempt that the invocation is waiting for. */
    boolean isAwaitedBy(Invocation invocation) {
        return invocation.isWaiting() && belongsTo(invocation) && invocation.attempt() == attempt.number();
    }

    boolean belongsTo(Invocation invocation) {
        return invocation.isSameAs(attempt.invocation());
    }
}
