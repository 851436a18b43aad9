package dev.detent.async;

import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Job;
import dev.detent.internal.step.Launch;
import dev.detent.internal.step.LogScope;
import dev.detent.internal.step.RunningAttempt;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs one attempt at a task beside the instance's steps, and wakes the instance when there is news of it. The runtime
 * counts it as work to drain until it ends or times out.
 */
final class Errand<S, E, C> {
    final Job job;
    final RunningAttempt<C> attempt;

    private final Host<S, E, C> host;
    private final Interpreter<S, E, C> instance;
    private final AtomicBoolean awaited = new AtomicBoolean(true);

    Errand(Host<S, E, C> host, Interpreter<S, E, C> instance, Job job) {
        this.host = host;
        this.instance = instance;
        this.job = job;
        attempt = new RunningAttempt<>(new Launch<>(instance, job));
    }

    void launch() {
        host.becameBusy();
        try {
            host.taskExecutor.execute(this::run);
        } catch (RuntimeException | Error refusal) {
            end(attempt.launch().failed(refusal));
        }
    }

    /** For a result that no instance will collect: it has been evicted, or the runtime closed. */
    void reportLate() {
        attempt.claim().ifPresent(result -> host.reporter.late(instance, result));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Ending only posts a letter, and does not throw.
    private void run() {
        if (host.isClosed()) {
            return;
        }
        long deadline = attempt.begin(host.program.clock().millis());
        Alarms.Alarm timeout = deadline == Agenda.NEVER ? null : host.alarms.set(deadline, this::wake);
        LogScope scope = host.reporter.logScope(instance.id());
        try (scope) {
            attempt.launch().run().thenAccept(result -> {
                host.alarms.cancel(timeout);
                end(result);
            });
        }
    }

    private void end(Launch.Result<C> result) {
        attempt.end(result, host.program.clock().millis());
        wake();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Reporting does not throw.
    private void wake() {
        Input.Wake<S, E, C> letter = new Input.Wake<>(this);
        letter.reply.whenComplete((nothing, failure) -> {
            if (failure instanceof UndeliveredException) {
                reportLate();
            }
        });
        host.postOwn(instance.id(), letter);
        if (awaited.getAndSet(false)) {
            host.fellIdle();
        }
    }
}
