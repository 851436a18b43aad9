package dev.detent.internal.driver;

import dev.detent.PermanentFailureException;
import dev.detent.internal.pending.Compensation;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.pending.UndoRecord;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.TaskAttempt;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps an instance's undo log up to date with its attempts, and records how the attempts of undos end. */
record UndoRecorder<S, E, C>(Interpreter<S, E, C> instance) {
    /**
     * Records the result or the time-out of an undo's attempt. The undo that follows it is queued in the same commit.
     */
    AttemptDisposition recordUndo(TaskAttempt.Result<C> result, long time) {
        PendingWork work = instance.pendingWork();
        Invocation undo =
                work.undo().filter(result.attempt().invocation()::isSameAs).orElse(null);
        Throwable failure = result.failure().orElse(null);
        if (undo == null) {
            return AttemptDisposition.DUPLICATE;
        }
        if (failure == null) {
            commitRevision(Compensation.undone(work, undo), time);
            return AttemptDisposition.SUCCEEDED;
        }
        if (!undo.isWaiting() || undo.attempt() != result.attempt().number()) {
            return AttemptDisposition.STALE;
        }
        instance.commit(work.with(undo.failed(instance.planOf(undo), failure, time)));
        return AttemptDisposition.FAILED;
    }

    /** Notes what a result says about its task's effect, once the result has been offered to the task's invocation. */
    void afterResult(TaskAttempt.Result<C> result, AttemptDisposition disposition, long time) {
        TaskAttempt<C> attempt = result.attempt();
        Optional<UndoRecord> known = instance.pendingWork().undoLog().recordOf(attempt.invocation());
        Throwable failure = result.failure().orElse(null);
        if (!attempt.hasUndo()) {
            return;
        }
        if (failure != null) {
            // An attempt that is not open has been accounted for, unless an upgrade has given its task the undo since.
            if (isOpen(attempt) || (known.isEmpty() && disposition == AttemptDisposition.FAILED)) {
                boolean mayHaveTakenEffect = !(failure instanceof PermanentFailureException);
                commit(Compensation.failed(instance.pendingWork(), attempt.invocation(), mayHaveTakenEffect), time);
            }
        } else if (disposition == AttemptDisposition.SUCCEEDED || disposition == AttemptDisposition.FAILED) {
            commit(succeeded(result), time);
        } else if (known.map(own -> !own.hasSucceeded()).orElse(disposition == AttemptDisposition.LATE)) {
            commitRevision(Compensation.late(succeeded(result), attempt.invocation()), time);
        } else if (isOpen(attempt)) {
            commit(Compensation.failed(instance.pendingWork(), attempt.invocation(), true), time);
        }
    }

    /**
     * Notes a time-out, and returns the result to report, or null if nothing has changed.
     *
     * @param counted the result of the time-out if the task's invocation was waiting for the attempt
     */
    StepResult.@Nullable AttemptEnded<S, E, C> afterTimeOut(
            StepResult.@Nullable AttemptEnded<S, E, C> counted, TaskAttempt.Result<C> result, long deadline) {
        PendingWork work = instance.pendingWork();
        if (!isOpen(result.attempt())
                || Compensation.timedOut(work, result.attempt().invocation(), deadline)
                        .equals(work)) {
            return counted;
        }
        commit(Compensation.timedOut(work, result.attempt().invocation(), deadline), deadline);
        return counted != null ? counted : new StepResult.AttemptEnded<>(AttemptDisposition.STALE, result, deadline);
    }

    /** Notes that an attempt which had timed out has now failed. Returns null if no undo waits for that. */
    StepResult.@Nullable AttemptEnded<S, E, C> afterStaleFailure(TaskAttempt.Result<C> result, long time) {
        if (!isOpen(result.attempt())) {
            return null;
        }
        afterResult(result, AttemptDisposition.STALE, time);
        return new StepResult.AttemptEnded<>(AttemptDisposition.STALE, result, time);
    }

    /** Notes that an attempt was launched, but will never begin. */
    void afterWithdrawal(TaskAttempt<C> attempt, long time) {
        if (isOpen(attempt)) {
            commit(Compensation.failed(instance.pendingWork(), attempt.invocation(), false), time);
        }
    }

    private boolean isOpen(TaskAttempt<C> attempt) {
        return instance.pendingWork()
                .undoLog()
                .recordOf(attempt.invocation())
                .flatMap(own -> own.openAttempt(attempt.invocation()))
                .isPresent();
    }

    private PendingWork succeeded(TaskAttempt.Result<C> result) {
        Map<String, Object> fields;
        try {
            fields = result.attempt().readResult(result.value());
        } catch (RuntimeException misfit) {
            // The task has had its effect all the same, so it is undone without its result.
            fields = null;
        }
        return Compensation.succeeded(instance.pendingWork(), result.attempt().invocation(), fields);
    }

    private void commit(PendingWork changed, long time) {
        instance.commitPendingWork(Compensation.advance(changed, instance.table(), instance.revision(), time));
    }

    private void commitRevision(PendingWork changed, long time) {
        instance.commit(Compensation.advance(changed, instance.table(), instance.revision() + 1, time));
    }
}
