package dev.detent.internal.simulate;

import static java.util.Objects.requireNonNullElse;

import dev.detent.Outcome;
import dev.detent.PermanentFailureException;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.Payloads;
import dev.detent.internal.step.AsyncActionCall;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.RestingState;
import dev.detent.internal.step.TaskAttempt;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.TaskPlan;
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
    private final Simulator<S, E, C> simulator;
    private final Consumer<Outcome.Applied<S, E>> applied;

    SimulatedInstance(
            Simulator<S, E, C> stage,
            @Nullable C context,
            RestingState position,
            Consumer<Outcome.Applied<S, E>> applied) {
        interpreter = new Interpreter<>(stage.linkedWorkflow, "rehearsal", context, position);
        this.simulator = stage;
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
        finish(interpreter.start());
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
                takeDueSteps();
                return Optional.ofNullable(finish(interpreter.send(
                        simulator.linkedWorkflow.events.valueOf(stimulus.name()), stimulus.payload())));
            }
            case WAIT -> {
                simulator.now = simulator.now.plus(stimulus.time());
                takeDueSteps();
                finish(interpreter.advance());
            }
            case DONE, FAILED ->
                running(stimulus.name())
                        .ifPresent(invocation -> end(invocation, stimulus.kind() == Stimulus.Kind.DONE, values));
            case GUARD_TRUE, GUARD_FALSE ->
                simulator.answers.put(stimulus.name(), stimulus.kind() == Stimulus.Kind.GUARD_TRUE);
            case CONTEXT -> simulator.context.putAll(values);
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
                .filter(invocation ->
                        invocation.isWaiting() && plan(invocation).name().equals(task))
                .min(Comparator.comparingInt(Invocation::state));
    }

    private TaskPlan plan(Invocation invocation) {
        return simulator.linkedWorkflow.table.schedule().taskOf(invocation.state());
    }

    /** Ends an invocation with a result or a failure. A failure is permanent, so the task is not tried again. */
    private void end(Invocation invocation, boolean succeeds, Map<String, Object> values) {
        TaskAttempt<C> attempt = new TaskAttempt<>(interpreter, invocation);
        interpreter.receive(
                succeeds
                        ? attempt.succeeded(Payloads.fields(plan(invocation).result(), values))
                        : attempt.failed(new PermanentFailureException(
                                (String) TaskPlan.ERROR.accept(values.getOrDefault(TaskPlan.ERROR.name(), "failed")))),
                interpreter.now());
        takeDueSteps();
    }

    private void takeDueSteps() {
        while (interpreter.pendingWork().nextStepTime() <= interpreter.now()) {
            finish(interpreter.takeDue());
        }
    }

    private @Nullable Outcome<S, E> finish(@Nullable Outcome<S, E> begun) {
        Outcome<S, E> outcome = begun;
        for (AsyncActionCall<S, E, C> waiting = interpreter.suspension();
                waiting != null;
                waiting = interpreter.suspension()) {
            waiting.awaitEnd();
            outcome = interpreter.resume();
        }
        if (outcome instanceof Outcome.Applied<S, E> step) {
            applied.accept(step);
        }
        return outcome;
    }
}
