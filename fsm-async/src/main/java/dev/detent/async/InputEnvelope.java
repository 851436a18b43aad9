package dev.detent.async;

import dev.detent.Outcome;
import dev.detent.internal.step.Interpreter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A call that may change the instance, and so must first let the instance catch up by taking the steps that are due.
 * Each due step is reported separately. If a due step fails, the call fails too.
 */
abstract class InputEnvelope<S, E, C, R> extends Envelope<S, E, C, R> {
    /** The time up to which due steps are taken. The clock is read only once, so that catching up ends. */
    private long now;

    private boolean catchingUp;

    /** Takes the call's own step, after the due steps, and returns its outcome if there is one. */
    abstract @Nullable Outcome<S, E> step(Interpreter<S, E, C> instance);

    /** Receives each due step that was applied while catching up. */
    void caughtUp(Outcome.Applied<S, E> step) {}

    @Nullable
    E event() {
        return null;
    }

    @Override
    void begin(InstanceCell<S, E, C> cell) {
        if (cell.hasScheduler()) {
            now = cell.core.program.clock().millis();
            cell.scheduler().collect(now);
            catchingUp = true;
        }
        catchUpAndStep(cell);
    }

    @Override
    final void resume(InstanceCell<S, E, C> cell) {
        if (!catchingUp) {
            super.resume(cell);
        } else if (finishDueStep(cell, cell.instance().resume())) {
            catchUpAndStep(cell);
        }
    }

    private void catchUpAndStep(InstanceCell<S, E, C> cell) {
        Interpreter<S, E, C> instance = cell.instance();
        while (catchingUp && instance.pendingWork().nextStepTime() <= now) {
            if (cell.isShut() || !finishDueStep(cell, instance.takeDue())) {
                return;
            }
        }
        catchingUp = false;
        outcome = step(instance);
    }

    /** Reports a due step and updates the cell. Returns false, and does neither, if the step is suspended. */
    private boolean finishDueStep(InstanceCell<S, E, C> cell, Outcome.@Nullable Applied<S, E> step) {
        if (cell.instance().suspension() != null) {
            return false;
        }
        if (step != null && !cell.isShut()) {
            cell.reporter().settled(cell.instance(), step, began);
            caughtUp(step);
        }
        cell.scheduler().dueStepCommitted();
        cell.scheduler().collect(now);
        cell.changed(step);
        began = cell.reporter().begin();
        return true;
    }

    @Override
    final void report(InstanceCell<S, E, C> cell) {
        if (failure != null && catchingUp) {
            cell.scheduler().dueStepFailed();
            cell.reporter().failedDue(cell.instance(), failure);
        } else if (failure != null) {
            cell.reporter().failed(cell.instance(), event(), failure);
        } else if (outcome != null) {
            cell.reporter().settled(cell.instance(), outcome, began);
        }
    }

    static final class Send<S, E, C> extends InputEnvelope<S, E, C, Outcome<S, E>> {
        private final E event;
        private final @Nullable Object payload;

        Send(E event, @Nullable Object payload) {
            this.event = event;
            this.payload = payload;
        }

        @Override
        E event() {
            return event;
        }

        @Override
        @Nullable
        Outcome<S, E> step(Interpreter<S, E, C> instance) {
            return instance.send(event, payload);
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete(outcome);
        }
    }

    static final class Advance<S, E, C> extends InputEnvelope<S, E, C, List<Outcome.Applied<S, E>>> {
        private final List<Outcome.Applied<S, E>> steps = new ArrayList<>();

        @Override
        void caughtUp(Outcome.Applied<S, E> step) {
            steps.add(step);
        }

        @Override
        @Nullable
        Outcome<S, E> step(Interpreter<S, E, C> instance) {
            return instance.advance();
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            if (outcome instanceof Outcome.Applied<S, E> step) {
                steps.add(step);
            }
            reply.complete(Collections.unmodifiableList(steps));
        }
    }

    /** A call that the runtime itself posts when a deadline has come, or when an attempt has ended or timed out. */
    static final class Wake<S, E, C> extends InputEnvelope<S, E, C, Void> {
        private final @Nullable AttemptRunner<S, E, C> runner;

        Wake(@Nullable AttemptRunner<S, E, C> runner) {
            this.runner = runner;
        }

        @Override
        void begin(InstanceCell<S, E, C> cell) {
            cell.scheduler().clearAlarm();
            Optional.ofNullable(runner).ifPresent(cell.scheduler()::adopt);
            super.begin(cell);
        }

        @Override
        @Nullable
        Outcome<S, E> step(Interpreter<S, E, C> instance) {
            return null;
        }

        @Override
        void answer(InstanceCell<S, E, C> cell) {
            reply.complete(null);
        }
    }
}
