package dev.detent.internal.step;

import dev.detent.Action;
import dev.detent.Guard;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An edge of the table, linked. The moves of one row and trigger form a decision tree, which in all but parallel states
 * is a chain.
 */
final class LinkedMicrostep<S, E, C> {
    static final int NO_OPERATION = -1;

    final int number;
    final Edge edge;
    final int target;

    /** The last of the edge's guards. The others have held by the time that this move is tried. */
    final @Nullable Guard<S, E, C> guard;

    /** The edge's operations that do something while the step runs. Messages wait in {@link #outcome} instead. */
    final Action<S, E, C>[] operations;

    /** The index of the first action, if what follows it may fail so that a {@link Lookahead} is worth its cost. */
    final int lookaheadAt;

    /** The only one of {@link #operations}; null if there are more or none, or if it needs a lookahead. */
    final @Nullable Action<S, E, C> lone;

    /** Null unless the trigger has fields. */
    final @Nullable PayloadReader payloadReader;

    /** Whether the target has {@code always} transitions to try. */
    final boolean mayGoOn;

    /** The outcome of a step that consists of this move alone. */
    final AppliedStep<S, E> outcome;

    /** The move to try if the guard does not hold. */
    final @Nullable LinkedMicrostep<S, E, C> next;

    /** The move to try if the guard holds: it takes a further region's transition too. If none does, this is taken. */
    final @Nullable LinkedMicrostep<S, E, C> wider;

    /** The outcome if no guard holds from here to the end of the chain; null if that cannot be, or has no event. */
    final @Nullable RefusedStep<S, E> refusal;

    /** The move's place in its decision tree. */
    record Decision<S, E, C>(
            @Nullable Guard<S, E, C> guard,
            @Nullable LinkedMicrostep<S, E, C> wider,
            @Nullable LinkedMicrostep<S, E, C> next) {}

    LinkedMicrostep(
            Edge edge,
            Decision<S, E, C> decision,
            Action<S, E, C>[] operations,
            int lookaheadAt,
            @Nullable PayloadReader payloadReader,
            boolean mayGoOn,
            AppliedStep<S, E> outcome,
            @Nullable RefusedStep<S, E> refusal) {
        this.number = outcome.moves()[0];
        this.edge = edge;
        this.target = edge.target();
        this.guard = decision.guard();
        this.operations = operations;
        this.payloadReader = payloadReader;
        this.lookaheadAt = lookaheadAt;
        lone = operations.length == 1 && lookaheadAt == NO_OPERATION ? operations[0] : null;
        this.mayGoOn = mayGoOn;
        this.outcome = outcome;
        this.next = decision.next();
        this.wider = decision.wider();
        this.refusal = refusal;
    }

    /** What {@code operations[index]} was linked from. */
    Operation operation(int index) {
        return edge.label().operations().get(inLabel(index));
    }

    /** Returns the operations of a label that {@link #operations} are linked from. */
    static List<Operation> linked(Label label) {
        return label.operations().stream()
                .filter(operation -> operation.kind() != Operation.Kind.EMIT)
                .toList();
    }

    boolean hasAction() {
        return edge.label().operations(Operation.Kind.DO).findAny().isPresent();
    }

    /** Returns the position of {@code operations[index]} in the edge's label. A negative index stays -1. */
    int inLabel(int index) {
        List<Operation> all = edge.label().operations();
        int position = -1;
        for (int left = index; left >= 0; left -= all.get(position).kind() == Operation.Kind.EMIT ? 0 : 1) {
            position++;
        }
        return position;
    }

    @SuppressWarnings("unchecked") // Java has no generic arrays; these never leave the package.
    static <S, E, C> LinkedMicrostep<S, E, C>[] newArray(int length) {
        return (LinkedMicrostep<S, E, C>[]) new LinkedMicrostep<?, ?, ?>[length];
    }

    @SuppressWarnings("unchecked") // As above.
    static <S, E, C> Action<S, E, C>[] newActions(int length) {
        return (Action<S, E, C>[]) new Action<?, ?, ?>[length];
    }
}
