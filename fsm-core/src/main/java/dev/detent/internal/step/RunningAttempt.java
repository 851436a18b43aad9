package dev.detent.internal.step;

import dev.detent.internal.pending.PendingWork;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Tracks an attempt from its launch until the instance has recorded its time-out, if any, and its result. Both are
 * noted with their times, so the outcome does not depend on when the instance looks at them. One thread runs the
 * attempt, and the instance's thread {@linkplain Interpreter#collect collects} the time-out and the result.
 */
public final class RunningAttempt<C> {
    record Ending<C>(TaskAttempt.Result<C> result, long time) {}

    private final TaskAttempt<C> attempt;
    private final AtomicBoolean claimed = new AtomicBoolean();
    private volatile long deadline = PendingWork.NEVER;
    private volatile @Nullable Ending<C> ending;
    private volatile boolean timedOut;

    public RunningAttempt(TaskAttempt<C> attempt) {
        this.attempt = attempt;
    }

    public TaskAttempt<C> attempt() {
        return attempt;
    }

    /** Starts the attempt's time-out, and returns the deadline. */
    public long begin(long now) {
        deadline = attempt.deadline(now);
        return deadline;
    }

    public void end(TaskAttempt.Result<C> result, long now) {
        ending = new Ending<>(result, now);
    }

    /** Returns whether the result has been claimed or dismissed. */
    public boolean isSettled() {
        return claimed.get();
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

    /** Returns the time at which the attempt ended, or {@link PendingWork#NEVER} while it runs. */
    long endedAt() {
        Ending<C> ended = ending;
        return ended == null ? PendingWork.NEVER : ended.time();
    }

    long deadline() {
        return deadline;
    }

    boolean hasTimedOut() {
        return timedOut;
    }

    /**
     * Records a time-out if the deadline was reached before the attempt ended. Returns true only from the call that
     * records the time-out.
     */
    boolean recordTimeoutIfDue(long now) {
        boolean isNewTimeout =
                !timedOut && deadline != PendingWork.NEVER && deadline <= (ending == null ? now : endedAt());
        timedOut = timedOut || isNewTimeout;
        return isNewTimeout;
    }
}
