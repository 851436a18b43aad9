package dev.detent.async;

import dev.detent.Option;
import dev.detent.Outcome;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.Position;
import dev.detent.internal.step.Program;
import dev.detent.internal.step.Receipt;
import dev.detent.internal.step.RunningAttempt;
import dev.detent.internal.step.Suspension;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The interpreter, opened to this package. Only the thread that has its slot's turn may touch it. */
final class AsyncInstance<S, E, C> extends Interpreter<S, E, C> {
    private final String id;

    AsyncInstance(Program<S, E, C> program, String id, @Nullable C context, Position position) {
        super(program, program.checkContext(context), position);
        this.id = id;
    }

    @Nullable
    Outcome<S, E> start() {
        return stepStart();
    }

    @Nullable
    Outcome<S, E> send(E event, @Nullable Object payload) {
        return stepEvent(event, payload);
    }

    @Nullable
    Outcome<S, E> advance() {
        return stepAlways();
    }

    Outcome.@Nullable Applied<S, E> takeDue() {
        return stepDue();
    }

    void take(RunningAttempt<C> attempt, long now, Consumer<Receipt<C>> receipts) {
        collect(attempt, now, receipts);
    }

    Outcome.@Nullable Applied<S, E> resume() {
        return stepResume();
    }

    boolean isInStep() {
        return isStepping();
    }

    @Nullable
    Suspension<S, E, C> awaited() {
        return suspension();
    }

    List<Option<E>> options() {
        return probeOptions();
    }

    @Override
    protected String idOrNull() {
        return id;
    }
}
