package dev.detent.internal.assembly;

import static java.util.Objects.requireNonNull;

import dev.detent.Instance;
import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.driver.AttemptTracker;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.InstanceDriver;
import dev.detent.internal.driver.LaunchPolicy;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.driver.StepBudget;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.step.InstanceHandle;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.LogScope;
import dev.detent.internal.step.Reporter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.TaskAttempt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The sync runtime: each step and each task runs in the caller's thread, and is reported before the call returns. No
 * step is ever suspended, because a workflow with async bindings cannot have a sync instance.
 */
final class SyncInstance<S, E, C> implements Instance<S, E, C>, InstanceHandle<S, C> {
    private final Interpreter<S, E, C> interpreter;
    private final Reporter<S, E, C> reporter;

    SyncInstance(
            LinkedWorkflow<S, E, C> linked, Reporter<S, E, C> reporter, @Nullable C context, RestingState initial) {
        interpreter = new Interpreter<>(linked, this, context, initial);
        this.reporter = reporter;
        interpreter.evaluateTaskKeys();
    }

    void start() {
        LogScope scope = enter();
        try (scope) {
            drive(new Command.Start<>(), step -> {});
            runNewWork(step -> {});
        }
    }

    @Override
    public List<Outcome.Applied<S, E>> advance() {
        List<Outcome.Applied<S, E>> steps = new ArrayList<>();
        LogScope scope = enter();
        try (scope) {
            Consumer<StepResult<S, E, C>> taken = result -> result.applied().ifPresent(steps::add);
            drive(new Command.Advance<>(), taken);
            runNewWork(taken);
        }
        return Collections.unmodifiableList(steps);
    }

    @Override
    public int retryParked() {
        AtomicInteger tasks = new AtomicInteger();
        LogScope scope = enter();
        try (scope) {
            drive(new Command.RetryParked<>(), result -> {
                if (result instanceof StepResult.Retried<S, E, C> retried) {
                    tasks.set(retried.tasks());
                }
            });
            runNewWork(step -> {});
        }
        return tasks.get();
    }

    @Override
    public Outcome<S, E> fire(E event) {
        return fire(event, null);
    }

    @Override
    public Outcome<S, E> fire(E event, @Nullable Object payload) {
        // The rare cases have a method of their own, which keeps the compiled code small enough to be inlined.
        return interpreter.isStepping() || interpreter.hasPendingWork() || reporter.identifies()
                ? fireThroughDriver(event, payload)
                : fireDirectly(event, payload);
    }

    private Outcome<S, E> fireThroughDriver(E event, @Nullable Object payload) {
        LogScope scope = enter();
        try (scope) {
            Outcome<S, E> outcome = requireNonNull(drive(new Command.Send<>(event, payload), step -> {}));
            runNewWork(step -> {});
            return outcome;
        }
    }

    /** Takes an event for an instance that has nothing to catch up on. This short cut allocates nothing. */
    private Outcome<S, E> fireDirectly(E event, @Nullable Object payload) {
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
            runNewWork(step -> {});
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
        return options(null);
    }

    @Override
    public List<Option<E>> options(@Nullable Object payload) {
        LogScope scope = logScope();
        try (scope) {
            return interpreter.options(payload);
        }
    }

    @Override
    public @Nullable String idOrNull() {
        return reporter.identify(interpreter.contextOrNull());
    }

    /** Carries out the command, passes each result to {@code taken}, and returns the command's own outcome. */
    private @Nullable Outcome<S, E> drive(Command<E> command, Consumer<StepResult<S, E, C>> taken) {
        var driver = new InstanceDriver<>(
                interpreter, reporter, new AttemptTracker<>(), LaunchPolicy.INLINE, StepBudget.UNLIMITED, command);
        while (true) {
            Progress<S, E, C> progress = driver.next();
            if (progress instanceof Progress.Finished<S, E, C> finished) {
                return finished.orThrow().outcome();
            } else if (progress instanceof Progress.Launch<S, E, C> launch) {
                run(launch.attempt());
            } else {
                StepResult<S, E, C> result = (StepResult<S, E, C>) progress;
                result.report(reporter, interpreter);
                taken.accept(result);
            }
        }
    }

    /**
     * Runs the tasks that a step has started, the timers that it has left due, and the steps that follow. The caller's
     * own step is already committed, so the failure of a later step is not thrown.
     * The failed step stays due for the next call.
     */
    private void runNewWork(Consumer<StepResult<S, E, C>> taken) {
        try {
            if (!interpreter.pendingWork().invocations().isEmpty() || interpreter.hasDeadlineFromThePast()) {
                drive(new Command.Wake<>(), taken);
            }
        } catch (StepFailedException reportedAlready) {
            // The failure has already been reported to the log and the listeners.
        }
    }

    /**
     * Runs an attempt. The sync runtime cannot interrupt an attempt, so an attempt that took too long is counted as
     * timed out after it has ended.
     */
    private void run(RunningAttempt<C> attempt) {
        attempt.begin(interpreter.now());
        interpreter.setInCallback(true);
        TaskAttempt.Result<C> result = attempt.attempt().run().join();
        interpreter.setInCallback(false);
        attempt.end(result, interpreter.now());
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
