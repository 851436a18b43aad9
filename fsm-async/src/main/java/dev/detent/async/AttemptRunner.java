package dev.detent.async;

import dev.detent.internal.diagnostic.LogScope;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.TaskAttempt;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs one attempt at a task, outside the instance's steps, and wakes the instance when the attempt ends or times out.
 * Until then, a runtime that is closing waits for the attempt.
 */
final class AttemptRunner<S, E, C> {
    private final RunningAttempt<C> attempt;

    private final RuntimeCore<S, E, C> core;
    private final Interpreter<S, E, C> instance;
    private final AtomicBoolean awaited = new AtomicBoolean(true);

    /** The thread that is calling the task, or null once the task has returned its result or its future. */
    private volatile @Nullable Thread thread;

    AttemptRunner(RuntimeCore<S, E, C> core, Interpreter<S, E, C> instance, RunningAttempt<C> attempt) {
        this.core = core;
        this.instance = instance;
        this.attempt = attempt;
    }

    void launch() {
        core.becameBusy();
        try {
            core.taskExecutor.execute(this::run);
        } catch (RuntimeException | Error refusal) {
            end(attempt.attempt().failed(refusal));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Ending only posts an envelope, and does not throw.
    private void run() {
        if (core.isClosed()) {
            return;
        }
        if (!attempt.reserve()) {
            core.becameIdle();
            return;
        }
        long deadline = attempt.begin(core.linked.clock().millis());
        AlarmScheduler.Alarm timeout = deadline == PendingWork.NEVER ? null : core.alarms.set(deadline, this::wake);
        thread = Thread.currentThread();
        Optional<Future<?>> stallAlarm = core.stalls.watchAttempt(instance.id(), this);
        LogScope scope = core.reporter.logScope(instance.id());
        try (scope) {
            attempt.attempt().run().thenAccept(result -> {
                core.alarms.cancel(timeout);
                stallAlarm.ifPresent(armed -> armed.cancel(false));
                end(result);
            });
        } finally {
            thread = null;
        }
    }

    @Nullable
    Thread thread() {
        return thread;
    }

    /** Returns the attempt's number and its task's name, for the log. */
    String describe() {
        return attempt.attempt().toString();
    }

    private void end(TaskAttempt.Result<C> result) {
        attempt.end(result, core.linked.clock().millis());
        wake();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Reporting does not throw.
    private void wake() {
        InputEnvelope.WakeCall<S, E, C> envelope = new InputEnvelope.WakeCall<>(attempt);
        envelope.reply.whenComplete((nothing, failure) -> {
            if (failure instanceof UndeliveredException) {
                // No instance will record the result, because the instance was evicted or the runtime has closed.
                attempt.claim().ifPresent(result -> core.reporter.lateResultAfterRelease(instance, result));
            }
        });
        core.postInternal(instance.id(), envelope);
        if (awaited.getAndSet(false)) {
            core.becameIdle();
        }
    }
}
