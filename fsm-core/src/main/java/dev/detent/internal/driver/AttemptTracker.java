package dev.detent.internal.driver;

import dev.detent.internal.pending.Compensation;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.pending.UndoRecord;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.TaskAttempt;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The attempts of one instance that have been launched and whose results have not been recorded. A snapshot does not
 * include them, so a runtime keeps the tracker from one command to the next. This class is not thread-safe.
 */
public final class AttemptTracker<C> {
    /** The list is immutable, because most instances have no attempts. */
    private List<RunningAttempt<C>> attempts = List.of();

    private boolean isJustUpgraded;

    /** Adds an attempt, unless it is tracked already. It may have been launched before the instance was loaded. */
    public void add(RunningAttempt<C> attempt) {
        if (!attempts.contains(attempt)) {
            attempts = Stream.concat(attempts.stream(), Stream.of(attempt)).toList();
        }
    }

    /** Returns the attempts whose results are still to come, in the order of their launch. */
    public List<RunningAttempt<C>> unsettled() {
        if (!attempts.isEmpty()) {
            attempts = attempts.stream().filter(attempt -> !attempt.isSettled()).toList();
        }
        return attempts;
    }

    /** Returns the attempt that the invocation is waiting for, if that attempt has been launched. */
    public Optional<RunningAttempt<C>> awaitedBy(Invocation invocation) {
        return attempts.stream()
                .filter(attempt -> !attempt.isSettled() && attempt.isAwaitedBy(invocation))
                .findFirst();
    }

    /**
     * Notes that the instance has just been upgraded. A time-out that a task has gained runs from now, and one that it
     * has lost ends. A task that the upgrade has brought is not launched if the next step leaves its state.
     */
    public void upgraded(long now) {
        isJustUpgraded = true;
        for (RunningAttempt<C> attempt : attempts) {
            boolean hasTimeout = attempt.attempt().timeout() != PendingWork.NEVER;
            if (attempt.relaunchTime() == PendingWork.NEVER
                    && hasTimeout == (attempt.deadline() == PendingWork.NEVER)) {
                attempt.begin(now);
            }
        }
    }

    void stepped() {
        isJustUpgraded = false;
    }

    /** Returns the earliest time at which a step, a launch or a time-out is due, or {@link PendingWork#NEVER}. */
    public long nextWakeTime(PendingWork pendingWork) {
        long next = pendingWork.nextStepTime();
        for (Invocation invocation : pendingWork.runnable()) {
            long due = awaitedBy(invocation)
                    .map(attempt -> Math.min(attempt.deadline(), attempt.relaunchTime()))
                    .orElse(invocation.due());
            next = Math.min(next, due);
        }
        return next;
    }

    /**
     * Returns an attempt that is due, and tracks it from now on. Returns null if none is due. A retry waits for the
     * steps that are due, which may make the retry needless.
     */
    public @Nullable RunningAttempt<C> launchNext(Interpreter<?, ?, C> instance, long now) {
        return launchFirstMatch(instance, now, instance.pendingWork().nextStepTime() > now);
    }

    /**
     * Returns a first attempt that is due, or null. First attempts go ahead of steps, because their states were
     * entered first.
     */
    @Nullable
    RunningAttempt<C> launchNextFirstAttempt(Interpreter<?, ?, C> instance, long now) {
        return isJustUpgraded ? null : launchFirstMatch(instance, now, false);
    }

    private @Nullable RunningAttempt<C> launchFirstMatch(Interpreter<?, ?, C> instance, long now, boolean retriesToo) {
        for (Invocation invocation : instance.pendingWork().runnable()) {
            if (invocation.isWaiting() && (retriesToo || invocation.attempt() == 1)) {
                Optional<RunningAttempt<C>> earlier = awaitedBy(invocation);
                if (earlier.map(RunningAttempt::relaunchTime).orElse(invocation.due()) <= now) {
                    earlier.ifPresent(RunningAttempt::dismiss);
                    return launch(instance, invocation);
                }
            }
        }
        return null;
    }

    RunningAttempt<C> launch(Interpreter<?, ?, C> instance, Invocation invocation) {
        RunningAttempt<C> attempt = new RunningAttempt<>(new TaskAttempt<>(instance, invocation));
        if (attempt.attempt().hasUndo()) {
            instance.commitPendingWork(Compensation.launched(instance.pendingWork(), invocation));
        }
        add(attempt);
        return attempt;
    }

    /**
     * Withdraws each attempt whose state has been left before the attempt began, so that its task is not called. The
     * runtime must {@linkplain RunningAttempt#reserve reserve} an attempt before it calls the task.
     */
    public void withdrawUnbegun(Interpreter<?, ?, C> instance) {
        for (RunningAttempt<C> attempt : unsettled()) {
            Invocation own = attempt.attempt().invocation();
            PendingWork work = instance.pendingWork();
            // An attempt that a restore has launched again is made all the same, because an undo waits for its outcome.
            boolean isRepeat = work.undoLog()
                    .recordOf(own)
                    .filter(known -> own.attempt() == 1 && known.effect() == UndoRecord.Effect.POSSIBLE)
                    .isPresent();
            if (work.invocations().stream().noneMatch(own::isSameAs) && !isRepeat && attempt.reserve()) {
                attempt.dismiss();
                new UndoRecorder<>(instance).afterWithdrawal(attempt.attempt(), instance.now());
            }
        }
    }

    /** Dismisses the attempts of an invocation that has succeeded, as their results no longer matter. */
    void dismissAll(Invocation succeeded) {
        attempts.stream().filter(other -> other.belongsTo(succeeded)).forEach(RunningAttempt::dismiss);
    }
}
