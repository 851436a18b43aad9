package dev.detent.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.detent.Instance;
import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.AttemptDisposition;
import dev.detent.internal.step.InstanceHandle;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.LogScope;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.RunningAttempt;
import dev.detent.internal.step.TaskAttempt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The sync runtime: each step and each task runs in the caller's thread, and is reported before the call returns. No
 * step is ever suspended, because a workflow with async bindings cannot have a sync instance.
 */
final class SyncInstance<S, E, C> implements Instance<S, E, C>, InstanceHandle<S, C> {
    /**
     * The maximum number of attempts that one {@link #catchUp} runs. Without a limit, a task whose end enters its state
     * again would block the caller for ever.
     */
    private static final int MAX_ATTEMPTS = 1_000;

    private final Interpreter<S, E, C> interpreter;
    private final Reporter<S, E, C> reporter;

    SyncInstance(
            LinkedWorkflow<S, E, C> program, Reporter<S, E, C> reporter, @Nullable C context, RestingState initial) {
        interpreter = new Interpreter<>(program, this, context, initial);
        this.reporter = reporter;
    }

    void start() {
        LogScope scope = enter();
        try (scope) {
            long began = reporter.begin();
            reporter.started(
                    interpreter,
                    requireNonNull(tryStep(interpreter::start, failure -> reporter.failed(interpreter, null, failure))),
                    began);
            runNewTasks(step -> {});
        }
    }

    @Override
    public List<Outcome.Applied<S, E>> advance() {
        List<Outcome.Applied<S, E>> steps = new ArrayList<>();
        LogScope scope = enter();
        try (scope) {
            catchUp(steps::add);
            stepWithoutEvent(interpreter::advance, failure -> reporter.failed(interpreter, null, failure), steps::add);
            runNewTasks(steps::add);
        }
        return Collections.unmodifiableList(steps);
    }

    @Override
    public Outcome<S, E> fire(E event) {
        return fire(event, null);
    }

    @Override
    public Outcome<S, E> fire(E event, @Nullable Object payload) {
        // The rare cases have a method of their own, which keeps the compiled code small enough to be inlined.
        return interpreter.isStepping() || interpreter.hasPendingWork() || reporter.identifies()
                ? catchUpAndStep(event, payload)
                : step(event, payload);
    }

    private Outcome<S, E> catchUpAndStep(E event, @Nullable Object payload) {
        LogScope scope = enter();
        try (scope) {
            catchUp(step -> {});
            return step(event, payload);
        }
    }

    private Outcome<S, E> step(E event, @Nullable Object payload) {
        long began = reporter.begin();
        Outcome<S, E> outcome;
        try {
            outcome = interpreter.send(event, payload);
        } catch (Throwable failure) {
            reportFailure(event, failure);
            throw failure;
        }
        // Not requireNonNull: casting its result back to an interface costs as much as the rest of the step.
        if (outcome == null) {
            throw new AssertionError("a sync step was suspended");
        }
        reporter.settled(interpreter, outcome, began);
        if (interpreter.hasPendingWork()) {
            runNewTasks(step -> {});
        }
        return outcome;
    }

    /**
     * Reports the failure if it is a step's. The type is tested here and not in the catch clause, to keep the test out
     * of the inlined code.
     */
    private void reportFailure(E event, Throwable failure) {
        if (failure instanceof StepFailedException || failure instanceof Error) {
            reporter.failed(interpreter, event, failure);
        }
    }

    @Override
    public List<Option<E>> options() {
        LogScope scope = logScope();
        try (scope) {
            return interpreter.options();
        }
    }

    @Override
    public @Nullable String idOrNull() {
        return reporter.identify(interpreter.contextOrNull());
    }

    /**
     * Runs the attempts and the steps that are due. The loop ends because the clock is read again only after an
     * attempt, and the number of attempts is limited.
     */
    private void catchUp(Consumer<Outcome.Applied<S, E>> taken) {
        if (interpreter.pendingWork().nextDeadline() == PendingWork.NEVER) {
            return;
        }
        long now = interpreter.now();
        for (int attempts = 0; ; attempts++) {
            while (interpreter.pendingWork().nextStepTime() <= now
                    && (attempts == MAX_ATTEMPTS
                            || interpreter.pendingWork().launchable(now).isEmpty())) {
                takeDue(taken);
            }
            List<Invocation> launchable = interpreter.pendingWork().launchable(now);
            if (attempts == MAX_ATTEMPTS || launchable.isEmpty()) {
                return;
            }
            now = Math.max(now, run(new RunningAttempt<>(new TaskAttempt<>(interpreter, launchable.get(0))), taken));
        }
    }

    private void takeDue(Consumer<Outcome.Applied<S, E>> taken) {
        stepWithoutEvent(interpreter::takeDue, failure -> reporter.failedDue(interpreter, failure), taken);
    }

    /**
     * Runs the tasks that a step has started, and the steps that follow. The caller's own step is already committed, so
     * the failure of a later step is not thrown. The failed step stays due for the next call.
     */
    private void runNewTasks(Consumer<Outcome.Applied<S, E>> taken) {
        try {
            if (!interpreter.pendingWork().invocations().isEmpty()) {
                catchUp(taken);
            }
        } catch (StepFailedException reportedAlready) {
            // The failure has already been reported to the log and the listeners.
        }
    }

    /**
     * Runs an attempt, and returns the time at which it ended. The sync runtime cannot interrupt an attempt, so an
     * attempt that took too long is counted as timed out after it has ended.
     */
    private long run(RunningAttempt<C> attempt, Consumer<Outcome.Applied<S, E>> taken) {
        attempt.begin(interpreter.now());
        interpreter.setInCallback(true);
        TaskAttempt.Result<C> result = attempt.attempt().run().join();
        interpreter.setInCallback(false);
        long ended = interpreter.now();
        attempt.end(result, ended);
        Consumer<AttemptDisposition<C>> report = disposition -> reporter.received(interpreter, disposition);
        try {
            for (interpreter.collect(attempt, ended, report);
                    !attempt.isSettled();
                    interpreter.collect(attempt, ended, report)) {
                takeDue(taken);
            }
        } finally {
            // If one of those steps fails, the result is recorded now, because nothing could keep it for later.
            attempt.claim().ifPresent(waiting -> report.accept(interpreter.receive(waiting, ended)));
        }
        return ended;
    }

    private void stepWithoutEvent(
            Supplier<Outcome.@Nullable Applied<S, E>> step,
            Consumer<Throwable> failed,
            Consumer<Outcome.Applied<S, E>> taken) {
        long began = reporter.begin();
        Outcome.Applied<S, E> outcome = tryStep(step, failed);
        if (outcome != null) {
            reporter.settled(interpreter, outcome, began);
            taken.accept(outcome);
        }
    }

    private Outcome.@Nullable Applied<S, E> tryStep(
            Supplier<Outcome.@Nullable Applied<S, E>> step, Consumer<Throwable> failed) {
        try {
            return step.get();
        } catch (StepFailedException | Error failure) {
            failed.accept(failure);
            throw failure;
        }
    }

    private @Nullable LogScope enter() {
        requireAtRest();
        return logScope();
    }

    private void requireAtRest() {
        if (interpreter.isStepping()) {
            throw new IllegalStateException("this instance is in the middle of a step. From an action, use"
                    + " call.raise(event); from a listener or a task, wait until fire() has returned;"
                    + " and use an instance from one thread at a time");
        }
    }

    private @Nullable LogScope logScope() {
        String id = idOrNull();
        return id == null ? null : reporter.logScope(id);
    }

    @Override
    public String id() {
        return interpreter.id();
    }

    @Override
    public C context() {
        return interpreter.context();
    }

    @Override
    public S state() {
        return interpreter.state();
    }

    @Override
    public List<S> states() {
        return interpreter.states();
    }

    @Override
    public boolean isIn(S state) {
        return interpreter.isIn(state);
    }

    @Override
    public Optional<Instant> nextDeadline() {
        return interpreter.nextDeadline();
    }

    @Override
    public Map<String, Object> data() {
        return interpreter.data();
    }

    @Override
    public Set<String> tags() {
        return interpreter.tags();
    }

    @Override
    public boolean isAccepting() {
        return interpreter.isAccepting();
    }

    @Override
    public boolean isDone() {
        return interpreter.isDone();
    }

    @Override
    public long revision() {
        return interpreter.revision();
    }

    @Override
    public String snapshot() {
        return interpreter.snapshot();
    }

    @Override
    public String toString() {
        return interpreter.toString();
    }
}
