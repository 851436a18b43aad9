package dev.detent.internal.driver;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.PermanentFailureException;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.internal.table.TaskPlan;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records how attempts end in an instance's pending work. A result that ends its invocation makes a step due. The
 * result is committed before that step, so that if the step fails, the result is not lost and the task is not run
 * again.
 */
record AttemptRecorder<S, E, C>(Interpreter<S, E, C> instance, AttemptTracker<C> attempts) {
    /** Records the attempt's time-out or its result, whichever is next. Returns null if that no longer matters. */
    StepResult.@Nullable AttemptEnded<S, E, C> recordNext(RunningAttempt<C> running) {
        if (running.timeOut()) {
            return waitingFor(running.attempt()).isEmpty()
                    ? null
                    : record(running.attempt().timedOut(), running.deadline());
        }
        return running.claim().map(result -> record(result, running.endTime())).orElse(null);
    }

    StepResult.AttemptEnded<S, E, C> record(TaskAttempt.Result<C> result, long time) {
        TaskAttempt<C> attempt = result.attempt();
        Invocation invocation = waitingFor(attempt).orElse(null);
        if (invocation == null) {
            return new StepResult.AttemptEnded<>(AttemptDisposition.LATE, result, time);
        }
        TaskPlan plan = instance.planOf(invocation);
        Throwable failure = result.failure().orElse(null);
        if (failure == null) {
            // A success counts even if its attempt has timed out, because the work has been done.
            try {
                instance.commit(instance.pendingWork().with(invocation.succeeded(plan, result.value(), time)));
                attempts.dismissAll(attempt.key());
                return new StepResult.AttemptEnded<>(AttemptDisposition.SUCCEEDED, result, time);
            } catch (RuntimeException bad) {
                failure = new PermanentFailureException(
                        "the result of " + quote(plan.name()) + " does not fit: " + bad.getMessage(), bad);
            }
        } else if (attempt.number() != invocation.attempt()) {
            return new StepResult.AttemptEnded<>(AttemptDisposition.STALE, result, time);
        }
        instance.commit(instance.pendingWork().with(invocation.failed(plan, failure, time)));
        return new StepResult.AttemptEnded<>(AttemptDisposition.FAILED, attempt.failed(failure), time);
    }

    private Optional<Invocation> waitingFor(TaskAttempt<C> attempt) {
        return instance.pendingWork().invocation(attempt.key()).filter(Invocation::isWaiting);
    }
}
