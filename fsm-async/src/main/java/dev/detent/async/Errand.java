package dev.detent.async;

import dev.detent.internal.step.Agenda;
import dev.detent.internal.step.Job;
import dev.detent.internal.step.Launch;
import dev.detent.internal.step.LogScope;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One attempt at a task, from its launch until its result is in the instance's mailbox. It runs beside the instance's
 * steps, and the runtime counts it as work to drain until it ends or times out.
 */
final class Errand<S, E, C> {
    private final Host<S, E, C> host;
    private final AsyncInstance<S, E, C> instance;
    private final Launch<C> launch;
    private final AtomicBoolean awaited = new AtomicBoolean(true);

    Errand(Host<S, E, C> host, AsyncInstance<S, E, C> instance, Job job) {
        this.host = host;
        this.instance = instance;
        launch = new Launch<>(instance, job);
    }

    void launch() {
        host.becameBusy();
        try {
            host.taskExecutor.execute(this::run);
        } catch (RuntimeException | Error refusal) {
            end(launch.failed(refusal), false);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Ending only posts a letter, and does not throw.
    private void run() {
        long deadline = launch.deadline(host.program.clock().millis());
        Alarms.Alarm timeout = deadline == Agenda.NEVER ? null : host.alarms.set(deadline, this::timeOut);
        LogScope scope = host.reporter.logScope(instance.id());
        try (scope) {
            launch.run().thenAccept(result -> {
                host.alarms.cancel(timeout);
                // The alarm may be about to ring, and the outcome must not hang on which is first.
                if (host.program.clock().millis() >= deadline) {
                    timeOut();
                }
                end(result, false);
            });
        }
    }

    private synchronized void timeOut() {
        if (awaited.get()) {
            end(launch.timedOut(), true);
        }
    }

    /** The instance has been evicted, or the runtime closed. The other attempts of that instance may be here too. */
    private void reportLate(Launch.Result<C> result) {
        synchronized (instance) {
            host.reporter.late(instance, result);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Reporting does not throw.
    private synchronized void end(Launch.Result<C> result, boolean timedOut) {
        Input.Result<S, E, C> letter = new Input.Result<>(result, timedOut);
        if (!timedOut) {
            letter.reply.whenComplete((nothing, failure) -> {
                if (failure instanceof UndeliveredException && !letter.wasReceived()) {
                    reportLate(result);
                }
            });
        }
        host.postOwn(instance.id(), letter);
        if (awaited.getAndSet(false)) {
            host.fellIdle();
        }
    }
}
