package dev.detent.internal.step;

import dev.detent.Action;
import dev.detent.Guard;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.model.Effect;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An edge of the table, linked. The moves of one row and trigger form a chain, in the order in which they are tried.
 */
final class Move<S, E, C> {
    final int number;
    final Edge edge;
    final int target;
    final @Nullable Guard<S, E, C> guard;

    /** The edge's operations that do something while the step runs. Messages wait in {@link #outcome} instead. */
    final Action<S, E, C>[] operations;

    /** Null unless the event declares fields. */
    final @Nullable PayloadReader payloadReader;

    /** Whether the target has {@code always} transitions to try. */
    final boolean mayGoOn;

    /** The outcome of a step that consists of this move alone. */
    final AppliedStep<S, E> outcome;

    /** The move to try if the guard does not hold. */
    final @Nullable Move<S, E, C> next;

    /** The outcome if no guard holds from here to the end of the chain; null if that cannot be, or has no event. */
    final @Nullable RefusedStep<S, E> refusal;

    Move(
            Edge edge,
            @Nullable Guard<S, E, C> guard,
            List<Action<S, E, C>> operations,
            @Nullable PayloadReader payloadReader,
            boolean mayGoOn,
            AppliedStep<S, E> outcome,
            @Nullable Move<S, E, C> next,
            @Nullable RefusedStep<S, E> refusal) {
        this.number = outcome.moves()[0];
        this.edge = edge;
        this.target = edge.target();
        this.guard = guard;
        this.operations = operations.toArray(Move::newActions);
        this.payloadReader = payloadReader;
        this.mayGoOn = mayGoOn;
        this.outcome = outcome;
        this.next = next;
        this.refusal = refusal;
    }

    /** What {@code operations[index]} was linked from. */
    Operation operation(int index) {
        return edge.label().operations().stream()
                .filter(operation -> operation.kind() != Effect.Kind.EMIT)
                .toList()
                .get(index);
    }

    @SuppressWarnings("unchecked") // Java has no generic arrays; these never leave the package.
    static <S, E, C> Move<S, E, C>[] newArray(int length) {
        return (Move<S, E, C>[]) new Move<?, ?, ?>[length];
    }

    @SuppressWarnings("unchecked") // As above.
    private static <S, E, C> Action<S, E, C>[] newActions(int length) {
        return (Action<S, E, C>[]) new Action<?, ?, ?>[length];
    }
}
