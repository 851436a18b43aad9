package dev.detent.internal.assembly;

import dev.detent.Instance;
import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Program;
import dev.detent.internal.step.Reporter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sync runtime: each step runs in the caller's thread, and is reported before the call returns. */
final class SyncInstance<S, E, C> extends Interpreter<S, E, C> implements Instance<S, E, C> {
    private final Reporter<S, E, C> reporter;

    SyncInstance(Program<S, E, C> program, Reporter<S, E, C> reporter, @Nullable C context, int row, long revision) {
        super(program, context, row, revision);
        this.reporter = reporter;
    }

    void start() {
        Outcome.Applied<S, E> outcome;
        try {
            outcome = stepStart();
        } catch (StepFailedException | Error failure) {
            reporter.failed(this, failure);
            throw failure;
        }
        reporter.started(this, outcome);
    }

    @Override
    public Outcome<S, E> fire(E event) {
        return fire(event, null);
    }

    @Override
    public Outcome<S, E> fire(E event, @Nullable Object payload) {
        requireAtRest();
        Outcome<S, E> outcome;
        try {
            outcome = stepEvent(event, payload);
        } catch (StepFailedException | Error failure) {
            reporter.failed(this, failure);
            throw failure;
        }
        reporter.settled(this, outcome);
        return outcome;
    }

    @Override
    public List<Outcome.Applied<S, E>> advance() {
        requireAtRest();
        Outcome.Applied<S, E> outcome;
        try {
            outcome = stepAlways();
        } catch (StepFailedException | Error failure) {
            reporter.failed(this, failure);
            throw failure;
        }
        if (outcome == null) {
            return List.of();
        }
        reporter.settled(this, outcome);
        return List.of(outcome);
    }

    @Override
    public List<Option<E>> options() {
        return probeOptions();
    }

    private void requireAtRest() {
        if (isStepping()) {
            throw new IllegalStateException("this instance is in the middle of a step. From an action, use"
                    + " call.raise(event); and use an instance from one thread at a time");
        }
    }
}
