package dev.detent.internal.step;

import static java.util.Objects.requireNonNullElse;

import dev.detent.Outcome;
import dev.detent.PermanentFailureException;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.table.TaskPlan;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An instance for which time passes, and tasks end, only on cue. It waits in the caller's thread for an async action.
 */
public final class Rehearsal<S, E, C> {
    private final Interpreter<S, E, C> interpreter;
    private final Stage<S, E, C> stage;
    private final Consumer<Outcome.Applied<S, E>> applied;

    Rehearsal(Stage<S, E, C> stage, @Nullable C context, Position position, Consumer<Outcome.Applied<S, E>> applied) {
        interpreter = new Interpreter<>(stage.program, "rehearsal", context, position);
        this.stage = stage;
        this.applied = applied;
    }

    /** Returns the instance, to be looked at. Only cues may change it. */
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
     * Takes a cue, and gives its outcome if it is an event. A task that is not running is left alone.
     *
     * @throws BadValueException if a task's result does not fit; the task then goes on
     */
    public Optional<Outcome<S, E>> take(Cue cue) {
        Map<String, Object> values = requireNonNullElse(cue.payload(), Map.of());
        switch (cue.kind()) {
            case EVENT -> {
                catchUp();
                return Optional.ofNullable(
                        finish(interpreter.send(stage.program.events.valueOf(cue.name()), cue.payload())));
            }
            case WAIT -> {
                stage.now = stage.now.plus(cue.time());
                catchUp();
                finish(interpreter.advance());
            }
            case DONE, FAILED -> running(cue.name()).ifPresent(job -> end(job, cue.kind() == Cue.Kind.DONE, values));
            case HOLDS, FAILS -> stage.answers.put(cue.name(), cue.kind() == Cue.Kind.HOLDS);
            case CONTEXT -> stage.context.putAll(values);
            case COMPLETION -> throw new IllegalArgumentException("a completion is part of a step, and cannot be sent");
        }
        return Optional.empty();
    }

    /** The task of this name that is running; of several, that of the first written state. */
    public Optional<Job> running(String task) {
        return interpreter.agenda().jobs().stream()
                .filter(job -> job.isWaiting() && plan(job).name().equals(task))
                .min(Comparator.comparingInt(Job::state));
    }

    private TaskPlan plan(Job job) {
        return stage.program.table.schedule().taskOf(job.state());
    }

    /** A failure is for good. */
    private void end(Job job, boolean succeeds, Map<String, Object> values) {
        Launch<C> launch = new Launch<>(interpreter, job);
        interpreter.receive(
                succeeds
                        ? launch.succeeded(Payloads.fields(plan(job).result(), values))
                        : launch.failed(new PermanentFailureException(
                                (String) TaskPlan.ERROR.accept(values.getOrDefault(TaskPlan.ERROR.name(), "failed")))),
                interpreter.now());
        catchUp();
    }

    private void catchUp() {
        while (interpreter.agenda().nextStep() <= interpreter.now()) {
            finish(interpreter.takeDue());
        }
    }

    private @Nullable Outcome<S, E> finish(@Nullable Outcome<S, E> begun) {
        Outcome<S, E> outcome = begun;
        for (Suspension<S, E, C> waiting = interpreter.suspension();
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
