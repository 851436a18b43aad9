package dev.detent.async;

import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LogScope;
import dev.detent.internal.step.RunningAttempt;
import dev.detent.internal.step.TaskAttempt;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs one attempt at a task beside the instance's steps, and wakes the instance when there is news of it. The runtime
 * counts it as work to drain until it ends or times out.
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

    /** For a result that no instance will collect: it has been evicted, or the runtime closed. */
    void reportLate() {
        attempt.claim().ifPresent(result -> core.reporter.late(instance, result));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Ending only posts a letter, and does not throw.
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
        core.postOwn(instance.id(), envelope);
        if (awaited.getAndSet(false)) {
            core.becameIdle();
        }
    }
}
