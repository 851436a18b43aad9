package dev.detent.async;

import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LogScope;
import dev.detent.internal.step.RunningAttempt;
import dev.detent.internal.step.TaskAttempt;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs one attempt at a task, outside the instance's steps, and wakes the instance when the attempt ends or times out.
 * Until then, a runtime that is closing waits for the attempt.
 */
final class AttemptRunner<S, E, C> {
    final Invocation invocation;
    final RunningAttempt<C> attempt;

    private final RuntimeCore<S, E, C> core;
    private final Interpreter<S, E, C> instance;
    private final AtomicBoolean awaited = new AtomicBoolean(true);

    AttemptRunner(RuntimeCore<S, E, C> core, Interpreter<S, E, C> instance, Invocation invocation) {
        this.core = core;
        this.instance = instance;
        this.invocation = invocation;
        attempt = new RunningAttempt<>(new TaskAttempt<>(instance, invocation));
    }

    void launch() {
        core.becameBusy();
        try {
            core.taskExecutor.execute(this::run);
        } catch (RuntimeException | Error refusal) {
            end(attempt.attempt().failed(refusal));
        }
    }

    /**
     * Reports the attempt's result as late, if there is an unclaimed one. Called when no instance will collect the
     * result, because the instance was evicted or the runtime has closed.
     */
    void reportLate() {
        attempt.claim().ifPresent(result -> core.reporter.late(instance, result));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Ending only posts an envelope, and does not throw.
    private void run() {
        if (core.isClosed()) {
            return;
        }
        long deadline = attempt.begin(core.program.clock().millis());
        AlarmScheduler.Alarm timeout = deadline == PendingWork.NEVER ? null : core.alarms.set(deadline, this::wake);
        LogScope scope = core.reporter.logScope(instance.id());
        try (scope) {
            attempt.attempt().run().thenAccept(result -> {
                core.alarms.cancel(timeout);
                end(result);
            });
        }
    }

    private void end(TaskAttempt.Result<C> result) {
        attempt.end(result, core.program.clock().millis());
        wake();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Reporting does not throw.
    private void wake() {
        InputEnvelope.Wake<S, E, C> envelope = new InputEnvelope.Wake<>(this);
        envelope.reply.whenComplete((nothing, failure) -> {
            if (failure instanceof UndeliveredException) {
                reportLate();
            }
        });
        core.postInternal(instance.id(), envelope);
        if (awaited.getAndSet(false)) {
            core.becameIdle();
        }
    }
}
