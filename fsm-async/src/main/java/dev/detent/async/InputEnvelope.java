package dev.detent.async;

import static java.util.Objects.requireNonNull;

import dev.detent.Outcome;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.InstanceDriver;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.step.Interpreter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call that may change the instance, and that the {@link InstanceDriver} carries out. The results before the call's
 * own are reported as they come. The call's own result, or a failure, is reported when the call is answered.
 */
abstract class InputEnvelope<S, E, C, R> extends Envelope<S, E, C, R> {
    private @Nullable InstanceDriver<S, E, C> driver;
    private @Nullable StepResult<S, E, C> lastResult;

    abstract Command<E> command();

    /** Receives each result of the command, before it is reported. */
    void receive(StepResult<S, E, C> result) {}

    @Override
    void begin(InstanceCell<S, E, C> cell) {
        driver = cell.scheduler().driverFor(command());
        resume(cell);
    }

    @Override
    final void resume(InstanceCell<S, E, C> cell) {
        do {
            Progress<S, E, C> progress = requireNonNull(driver).next();
            if (progress instanceof Progress.Launch<S, E, C> launch) {
                cell.scheduler().launch(launch.attempt());
            } else if (progress instanceof StepResult<S, E, C> result) {
                take(cell, result);
            } else {
                return;
            }
        } while (!cell.isShut());
        reply.fail(cell.core.undelivered(UndeliveredException.Why.CLOSED, cell.id));
    }

    private void take(InstanceCell<S, E, C> cell, StepResult<S, E, C> result) {
        cell.scheduler().updateBackoff(result);
        cell.scheduler().tellFamily(result.time());
        receive(result);
        if (result instanceof StepResult.Failed<S, E, C> failed) {
            lastResult = result;
            failure = failed.failure();
        } else if (result instanceof StepResult.Stepped<S, E, C> step
                && step.origin() != StepResult.Origin.DEADLINE
                && (step.origin() != StepResult.Origin.START || createsInstance())) {
            lastResult = result;
            outcome = step.outcome();
        } else if (!cell.isShut()) {
            result.report(cell.reporter(), cell.instance());
            cell.changed(result.applied().orElse(null));
        }
    }

    @Override
    void report(InstanceCell<S, E, C> cell) {
        if (lastResult != null) {
            lastResult.report(cell.reporter(), cell.instance());
        }
    }

    static final class StartCall<S, E, C> extends InputEnvelope<S, E, C, Outcome.Applied<S, E>> {
        private final Supplier<Interpreter<S, E, C>> instance;

        StartCall(Supplier<Interpreter<S, E, C>> instance) {
            this.instance = instance;
        }

        @Override
        boolean createsInstance() {
            return true;
        }

        @Override
        Command<E> command() {
            return new Command.Start<>();
        }

        @Override
        void begin(InstanceCell<S, E, C> cell) {
            cell.attach(instance.get());
            super.begin(cell);
        }

        @Override
        void report(InstanceCell<S, E, C> cell) {
            Throwable cause = failure;
            if (cause == null) {
                super.report(cell);
            } else if (cell.hasInstance()) {
                Interpreter<S, E, C> unstarted = cell.instance();
                cell.release();
                cell.reporter().failed(unstarted, null, cause);
            } else {
                cell.reporter().failedToStart(cell.id, cause);
            }
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete((Outcome.Applied<S, E>) requireNonNull(outcome));
        }
    }

    /** An event. If the step has nothing to catch up on and cannot be suspended, it needs no driver. */
    static final class SendCall<S, E, C> extends InputEnvelope<S, E, C, Outcome<S, E>> {
        private final E event;
        private final @Nullable Object payload;
        private boolean isDirect;

        /** When the direct step began, if steps are timed. */
        private long began;

        SendCall(E event, @Nullable Object payload) {
            this.event = event;
            this.payload = payload;
        }

        @Override
        Command<E> command() {
            return new Command.Send<>(event, payload);
        }

        @Override
        void begin(InstanceCell<S, E, C> cell) {
            isDirect = !cell.hasScheduler() && !cell.core.needsDriver;
            if (isDirect) {
                began = cell.reporter().begin();
                outcome = cell.instance().send(event, payload);
            } else {
                super.begin(cell);
            }
        }

        @Override
        void report(InstanceCell<S, E, C> cell) {
            if (!isDirect) {
                super.report(cell);
            } else if (failure != null) {
                cell.reporter().failed(cell.instance(), event, failure);
            } else if (outcome != null) {
                cell.reporter().settled(cell.instance(), outcome, began);
            }
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete(outcome);
        }
    }

    static final class AdvanceCall<S, E, C> extends InputEnvelope<S, E, C, List<Outcome.Applied<S, E>>> {
        private final List<Outcome.Applied<S, E>> steps = new ArrayList<>();

        @Override
        Command<E> command() {
            return new Command.Advance<>();
        }

        @Override
        void receive(StepResult<S, E, C> result) {
            result.applied().ifPresent(steps::add);
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete(Collections.unmodifiableList(steps));
        }
    }

    static final class RetryParked<S, E, C> extends InputEnvelope<S, E, C, Integer> {
        private int tasks;

        @Override
        Command<E> command() {
            return new Command.RetryParked<>();
        }

        @Override
        void receive(StepResult<S, E, C> result) {
            if (result instanceof StepResult.Retried<S, E, C> retried) {
                tasks = retried.tasks();
            }
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete(tasks);
        }
    }

    /** A call that the runtime itself posts when a deadline has come, or when an attempt has ended or timed out. */
    static final class WakeCall<S, E, C> extends InputEnvelope<S, E, C, Void> {
        private final @Nullable RunningAttempt<C> attempt;

        WakeCall(@Nullable RunningAttempt<C> attempt) {
            this.attempt = attempt;
        }

        @Override
        Command<E> command() {
            return new Command.Wake<>();
        }

        @Override
        void begin(InstanceCell<S, E, C> cell) {
            cell.scheduler().woken(attempt);
            super.begin(cell);
        }

        @Override
        boolean isInternal() {
            return true;
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete(null);
        }
    }

    /** A call that an instance's parent or child has caused. */
    static final class FamilyCall<S, E, C> extends InputEnvelope<S, E, C, Void> {
        private final Command<E> command;
        private final boolean isFromParent;

        /** Creates the call. One that is from the parent says that the parent no longer waits for the instance. */
        FamilyCall(Command<E> command, boolean isFromParent) {
            this.command = command;
            this.isFromParent = isFromParent;
        }

        @Override
        Command<E> command() {
            return command;
        }

        @Override
        boolean isInternal() {
            return true;
        }

        @Override
        void begin(InstanceCell<S, E, C> cell) {
            if (isFromParent) {
                cell.releaseFromParent();
            }
            super.begin(cell);
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete(null);
        }
    }
}
