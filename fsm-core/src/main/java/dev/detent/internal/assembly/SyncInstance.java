package dev.detent.internal.assembly;

import dev.detent.Instance;
import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.StepFailedException;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LogScope;
import dev.detent.internal.step.Position;
import dev.detent.internal.step.Program;
import dev.detent.internal.step.Reporter;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The sync runtime: each step runs in the caller's thread, and is reported before the call returns. No step suspends,
 * as a workflow with async actions makes no sync instance.
 */
final class SyncInstance<S, E, C> extends Interpreter<S, E, C> implements Instance<S, E, C> {
    private final Reporter<S, E, C> reporter;

    SyncInstance(Program<S, E, C> program, Reporter<S, E, C> reporter, @Nullable C context, Position position) {
        super(program, context, position);
        this.reporter = reporter;
    }

    void start() {
        stepWithoutEvent(this::stepStart, reporter::started);
    }

    @Override
    public List<Outcome.Applied<S, E>> advance() {
        return stepWithoutEvent(this::stepAlways, reporter::settled);
    }

    @Override
    public Outcome<S, E> fire(E event) {
        return fire(event, null);
    }

    @Override
    public Outcome<S, E> fire(E event, @Nullable Object payload) {
        LogScope scope = enter();
        if (scope == null) {
            return step(event, payload);
        }
        try (scope) {
            return step(event, payload);
        }
    }

    private Outcome<S, E> step(E event, @Nullable Object payload) {
        long began = reporter.begin();
        Outcome<S, E> outcome;
        try {
            outcome = stepEvent(event, payload);
        } catch (StepFailedException | Error failure) {
            reporter.failed(this, event, failure);
            throw failure;
        }
        // Not requireNonNull: casting its result back to an interface costs as much as the rest of the step.
        if (outcome == null) {
            throw new AssertionError("a sync step was suspended");
        }
        reporter.settled(this, outcome, began);
        return outcome;
    }

    @Override
    public List<Option<E>> options() {
        LogScope scope = logScope();
        try (scope) {
            return probeOptions();
        }
    }

    @Override
    protected @Nullable String idOrNull() {
        return reporter.identify(this);
    }

    private interface Report<S, E, C> {
        void of(Interpreter<S, E, C> instance, Outcome.Applied<S, E> outcome, long began);
    }

    private List<Outcome.Applied<S, E>> stepWithoutEvent(
            Supplier<Outcome.@Nullable Applied<S, E>> step, Report<S, E, C> report) {
        LogScope scope = enter();
        try (scope) {
            long began = reporter.begin();
            Outcome.Applied<S, E> outcome;
            try {
                outcome = step.get();
            } catch (StepFailedException | Error failure) {
                reporter.failed(this, null, failure);
                throw failure;
            }
            if (outcome == null) {
                return List.of();
            }
            report.of(this, outcome, began);
            return List.of(outcome);
        }
    }

    private @Nullable LogScope enter() {
        if (isStepping()) {
            throw new IllegalStateException("this instance is in the middle of a step. From an action, use"
                    + " call.raise(event); from a listener, wait until fire() has returned;"
                    + " and use an instance from one thread at a time");
        }
        return logScope();
    }

    private @Nullable LogScope logScope() {
        String id = idOrNull();
        return id == null ? null : reporter.logScope(id);
    }
}
