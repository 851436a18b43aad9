package dev.detent.internal.step;

import dev.detent.internal.pending.PendingWork;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * An attempt from its launch until the instance has been told all that there is to tell: that it timed out, and how it
 * ended. Each is noted with its time, so the outcome does not hang on when the instance gets to look. One thread runs
 * it, and the instance's own {@linkplain Interpreter#collect collects} from it.
 */
public final class RunningAttempt<C> {
    record Ending<C>(TaskAttempt.Result<C> result, long time) {}

    private final TaskAttempt<C> attempt;
    private final AtomicBoolean claimed = new AtomicBoolean();
    private volatile long deadline = PendingWork.NEVER;
    private volatile @Nullable Ending<C> ending;
    private volatile boolean timedOut;

    public RunningAttempt(TaskAttempt<C> launch) {
        this.attempt = launch;
    }

    public TaskAttempt<C> attempt() {
        return attempt;
    }

    /** Starts its time, and gives its deadline. */
    public long begin(long now) {
        deadline = attempt.deadline(now);
        return deadline;
    }

    public void end(TaskAttempt.Result<C> result, long now) {
        ending = new Ending<>(result, now);
    }

    /** Whether its result has been taken, or is not wanted. */
    public boolean isSettled() {
        return claimed.get();
    }

    /** Gives up on its result. */
    public void dismiss() {
        claimed.set(true);
    }

    /** Its result, once and only if it has ended. That an attempt which timed out has also failed is no news. */
    public Optional<TaskAttempt.Result<C>> claim() {
        Ending<C> ended = ending;
        return ended == null
                        || claimed.getAndSet(true)
                        || (timedOut && ended.result().failure().isPresent())
                ? Optional.empty()
                : Optional.of(ended.result());
    }

    /** {@link PendingWork#NEVER} while it runs. */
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

    /** True once, if the deadline came before the end. */
    boolean timesOut(long now) {
        boolean news = !timedOut && deadline != PendingWork.NEVER && deadline <= (ending == null ? now : endedAt());
        timedOut = timedOut || news;
        return news;
    }
}
