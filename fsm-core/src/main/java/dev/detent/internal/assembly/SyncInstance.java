package dev.detent.internal.assembly;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Instance;
import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.Workflow;
import dev.detent.internal.diagnostic.LogScope;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.driver.AttemptTracker;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.InstanceDriver;
import dev.detent.internal.driver.LaunchPolicy;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.driver.StepBudget;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.step.InstanceHandle;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LinkedWorkflow;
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

    /** Null unless the instance is a child, or its workflow has children. */
    private final @Nullable SyncFamily<S, E, C> family;

    SyncInstance(
            LinkedWorkflow<S, E, C> linked,
            Reporter<S, E, C> reporter,
            @Nullable C context,
            RestingState initial,
            @Nullable SyncFamily<S, E, C> family) {
        this.family = family;
        interpreter = new Interpreter<>(linked, this, context, initial);
        this.reporter = reporter;
        interpreter.evaluateTaskKeys();
    }

    Interpreter<S, E, C> interpreter() {
        return interpreter;
    }

    void start() {
        call(new Command.Start<>(), step -> {});
    }

    void restoreDescendants(String snapshot) {
        if (family != null) {
            family.member.restoreDescendants(snapshot);
        }
    }

    @Override
    public List<Outcome.Applied<S, E>> advance() {
        List<Outcome.Applied<S, E>> steps = new ArrayList<>();
        call(new Command.Advance<>(), result -> result.applied().ifPresent(steps::add));
        return Collections.unmodifiableList(steps);
    }

    @Override
    public int retryParked() {
        return retryOwnParked()
                + (family == null
                        ? 0
                        : family.released().stream()
                                .mapToInt(SyncInstance::retryOwnParked)
                                .sum());
    }

    private int retryOwnParked() {
        AtomicInteger tasks = new AtomicInteger();
        call(new Command.RetryParked<>(), result -> {
            if (result instanceof StepResult.Retried<S, E, C> retried) {
                tasks.set(retried.tasks());
            }
        });
        return tasks.get();
    }

    @Override
    public Outcome<S, E> fire(E event) {
        return fire(event, null);
    }

    @Override
    public Outcome<S, E> fire(E event, @Nullable Object payload) {
        // The rare cases have a method of their own, which keeps the compiled code small enough to be inlined.
        if (interpreter.isStepping() || family != null || interpreter.mayHaveWorkDue()) {
            return fireThroughDriver(event, payload);
        }
        return reporter.identifies() ? fireInLogScope(event, payload) : fireDirectly(event, payload);
    }

    private Outcome<S, E> fireInLogScope(E event, @Nullable Object payload) {
        LogScope scope = logScope();
        try (scope) {
            return fireDirectly(event, payload);
        }
    }

    private Outcome<S, E> fireThroughDriver(E event, @Nullable Object payload) {
        return call(new Command.Send<>(event, payload), step -> {}).orElseThrow();
    }

    /** Carries out a user's command and the work that it starts. Passes this instance's results to {@code taken}. */
    private Optional<Outcome<S, E>> call(Command<E> command, Consumer<StepResult<S, E, C>> taken) {
        requireAtRest();
        return family == null ? callAlone(command, taken) : family.around(taken, () -> callAlone(command, taken));
    }

    private Optional<Outcome<S, E>> callAlone(Command<E> command, Consumer<StepResult<S, E, C>> taken) {
        LogScope scope = logScope();
        try (scope) {
            Outcome<S, E> outcome = drive(driverFor(command), taken);
            // SCXML's initial configuration is that of the first step, so a start leaves the events that it has sent.
            runNewWork(command instanceof Command.Start ? null : outcome, taken);
            return Optional.ofNullable(outcome);
        }
    }

    /** Carries out a command of the family, and catches up only to the given time. */
    void driveUntil(Command<E> command, long until, Consumer<StepResult<S, E, C>> taken) {
        LogScope scope = logScope();
        try (scope) {
            InstanceDriver<S, E, C> driver = driverFor(command);
            driver.catchUpOnlyUntil(until);
            drive(driver, taken);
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
        if (interpreter.mayHaveNewWork()) {
            runNewWork(outcome, step -> {});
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
        String given = family == null ? null : family.member.id();
        return given != null ? given : reporter.identify(interpreter.contextOrNull());
    }

    private InstanceDriver<S, E, C> driverFor(Command<E> command) {
        return new InstanceDriver<>(
                interpreter, reporter, new AttemptTracker<>(), LaunchPolicy.INLINE, StepBudget.UNLIMITED, command);
    }

    /** Carries out a command, passes each result to {@code taken}, and returns the command's own outcome. */
    private @Nullable Outcome<S, E> drive(InstanceDriver<S, E, C> driver, Consumer<StepResult<S, E, C>> taken) {

        while (true) {
            Progress<S, E, C> progress = driver.next();
            if (progress instanceof Progress.Finished<S, E, C> finished) {
                return finished.orThrow().outcome();
            } else if (progress instanceof Progress.Launch<S, E, C> launch) {
                if (family != null) {
                    family.member.cancelChildrenNow();
                }
                run(launch.attempt());
            } else {
                StepResult<S, E, C> result = (StepResult<S, E, C>) progress;
                if (family != null) {
                    family.member.changed(result.time());
                }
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
    private void runNewWork(@Nullable Outcome<S, E> outcome, Consumer<StepResult<S, E, C>> taken) {
        try {
            if (!interpreter.pendingWork().runnable().isEmpty() || interpreter.hasLeftStepDue()) {
                drive(driverFor(new Command.Wake<>()), taken);
            } else if (interpreter.hasSentWithoutDelay(outcome)) {
                drive(driverFor(new Command.CatchUp<>(interpreter.pendingWork().nextStepTime())), taken);
            }
        } catch (StepFailedException reportedAlready) {
            // The failure has already been reported to the log and the listeners.
        }
        if (family == null) {
            interpreter.keepOnlyEntryTimes();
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

    private void requireAtRest() {
        if (interpreter.isStepping()
                || (family != null && family.member.scheduler().isInCall())) {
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
        return family == null
                ? interpreter.nextDeadline()
                : Optional.of(family.member.scheduler().nextWakeTime())
                        .filter(time -> time != PendingWork.NEVER)
                        .map(Instant::ofEpochMilli);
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
        return family == null ? interpreter.snapshot() : family.member.snapshot();
    }

    @Override
    public boolean isCanceled() {
        return interpreter.isCanceled();
    }

    @Override
    public Optional<String> parentId() {
        return interpreter.parentId();
    }

    @Override
    public Map<String, String> children() {
        return interpreter.children();
    }

    @Override
    public <T, U, V> Instance<T, U, V> child(Workflow<T, U, V> workflow, String key) {
        return Optional.ofNullable(family)
                .flatMap(own -> own.child(workflow, key))
                .orElseThrow(() -> new IllegalArgumentException(this + " has no child " + quote(key) + "; "
                        + NameSuggester.help(key, children().keySet(), "keys")));
    }

    @Override
    public String toString() {
        return interpreter.toString();
    }
}
