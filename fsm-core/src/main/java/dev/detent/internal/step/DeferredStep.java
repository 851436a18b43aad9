package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Outcome;
import java.util.List;

/** A deferred outcome. */
record DeferredStep<S, E>(RowView<S, E> row, E event) implements Outcome.Deferred<S, E> {
    @Override
    public S from() {
        return row.state();
    }

    @Override
    public S to() {
        return row.state();
    }

    @Override
    public List<S> states() {
        return row.states();
    }

    @Override
    public String toString() {
        return quote(event.toString()) + " was deferred in " + quote(row.name());
    }
}
