package dev.detent.internal.simulate;

import static java.util.Objects.requireNonNullElse;

import dev.detent.Outcome;
import dev.detent.PermanentFailureException;
import dev.detent.internal.driver.AttemptTracker;
import dev.detent.internal.driver.Command;
import dev.detent.internal.driver.InstanceDriver;
import dev.detent.internal.driver.LaunchPolicy;
import dev.detent.internal.driver.Progress;
import dev.detent.internal.driver.RunningAttempt;
import dev.detent.internal.driver.StepBudget;
import dev.detent.internal.driver.StepResult;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.TaskPlan;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An instance for which time passes, and tasks end, only when a stimulus says so. The instance waits for an async
 * action in the caller's thread.
 */
public final class SimulatedInstance<S, E, C> {
    private final Interpreter<S, E, C> interpreter;
    private final AttemptTracker<C> attempts = new AttemptTracker<>();
    private final Simulator<S, E, C> simulator;
    private final Consumer<Outcome.Applied<S, E>> applied;

    SimulatedInstance(
            Simulator<S, E, C> simulator,
            @Nullable C context,
            RestingState initial,
            Consumer<Outcome.Applied<S, E>> applied) {
        interpreter = new Interpreter<>(simulator.linkedWorkflow, "simulation", context, initial);
        this.simulator = simulator;
        this.applied = applied;
    }

    /** Returns the interpreter, for reading only. Only stimuli may change the instance. */
    public Interpreter<S, E, C> interpreter() {
        return interpreter;
    }

    /** Returns the number of the table's row that the instance is in, which the searches compare with their own. */
    public int row() {
        return interpreter.row();
    }

    public void start() {
        drive(new Command.Start<>());
        fireDeadlinesFromThePast();
    }

    /**
     * Applies a stimulus, and returns the outcome if the stimulus is an event. The end of a task that is not running is
     * ignored.
     *
     * @throws BadValueException if a task's result does not fit its declaration; the task then keeps running
     */
    public Optional<Outcome<S, E>> take(Stimulus stimulus) {
        Map<String, Object> values = requireNonNullElse(stimulus.payload(), Map.of());
        switch (stimulus.kind()) {
            case EVENT -> {
                E event = simulator.linkedWorkflow.events.valueOf(stimulus.name());
                Outcome<S, E> outcome = drive(new Command.Send<>(event, stimulus.payload()));
                fireDeadlinesFromThePast();
                return Optional.ofNullable(outcome);
            }
            case WAIT -> pass(stimulus.time().after(simulator.now));
            case OUTAGE -> advanceTo(stimulus.time().after(simulator.now));
            case DONE, FAILED ->
                running(stimulus.name())
                        .ifPresent(invocation -> end(invocation, stimulus.kind() == Stimulus.Kind.DONE, values));
            case GUARD_TRUE, GUARD_FALSE ->
                simulator.guardAnswers.put(stimulus.name(), stimulus.kind() == Stimulus.Kind.GUARD_TRUE);
            case CONTEXT -> simulator.contextValues.putAll(values);
            case COMPLETION -> throw new IllegalArgumentException("a completion is part of a step, and cannot be sent");
        }
        return Optional.empty();
    }

    /**
     * Returns the running invocation of the task with this name. If several states are running the task, returns the
     * invocation of the state that was written first.
     */
    public Optional<Invocation> running(String task) {
        return interpreter.pendingWork().invocations().stream()
                .filter(invocation -> invocation.isWaiting()
                        && interpreter.planOf(invocation).name().equals(task))
                .min(Comparator.comparingInt(Invocation::state));
    }

    /** Lets time pass as it does for a running service, which stops at each deadline, and so misses no round. */
    private void pass(Instant until) {
        while (interpreter.pendingWork().nextStepTime() <= until.toEpochMilli()) {
            simulator.now = Instant.ofEpochMilli(
                    Math.max(interpreter.now(), interpreter.pendingWork().nextStepTime()));
            drive(new Command.Wake<>());
        }
        advanceTo(until);
    }

    private void advanceTo(Instant time) {
        simulator.now = time;
        drive(new Command.Advance<>());
        fireDeadlinesFromThePast();
    }

    private void fireDeadlinesFromThePast() {
        if (interpreter.hasDeadlineFromThePast()) {
            drive(new Command.Wake<>());
        }
    }

    /** Ends an invocation with a result or a failure. A failure is permanent, so the task is not tried again. */
    private void end(Invocation invocation, boolean succeeds, Map<String, Object> values) {
        TaskAttempt<C> attempt = new TaskAttempt<>(interpreter, invocation);
        RunningAttempt<C> running = new RunningAttempt<>(attempt);
        running.end(
                succeeds
                        ? attempt.succeeded(attempt.readResult(values))
                        : attempt.failed(new PermanentFailureException(
                                (String) TaskPlan.ERROR.accept(values.getOrDefault(TaskPlan.ERROR.name(), "failed")))),
                interpreter.now());
        attempts.add(running);
        drive(new Command.Wake<>());
    }

    /** Carries out the command, and returns its own outcome. A simulated run is not logged or counted. */
    private @Nullable Outcome<S, E> drive(Command<E> command) {
        var driver = new InstanceDriver<>(
                interpreter, simulator.reporter, attempts, LaunchPolicy.SCHEDULED, StepBudget.UNLIMITED, command);
        while (true) {
            Progress<S, E, C> progress = driver.next();
            if (progress instanceof Progress.Finished<S, E, C> finished) {
                return finished.orThrow().outcome();
            } else if (progress instanceof Progress.Suspended<S, E, C> suspended) {
                suspended.action().whenEnded(null).join();
            } else {
                ((StepResult<S, E, C>) progress).applied().ifPresent(applied);
            }
        }
    }
}
