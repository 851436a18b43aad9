package dev.detent.internal.step;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.Outcome;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table linked to the Java behind its names. It is immutable, and shared by all instances of a workflow. */
public final class Program<S, E, C> {
    final Table table;
    final Numbering<S> states;
    final Numbering<E> events;
    final Move<S, E, C> start;
    private final Class<C> contextType;
    private final Node<S, E, C>[] nodes;
    private final Move<S, E, C>[] moves;

    public Program(Table table, Bindings<S, E, C> bindings) {
        this.table = table;
        contextType = bindings.context();
        states = new Numbering<>(bindings.states(), table.states(), table.stateNumbers());
        events = new Numbering<>(bindings.events(), table.events(), Map.of());
        Linker<S, E, C> linker = new Linker<>(table, bindings, states, events);
        start = linker.linkStart();
        nodes = IntStream.range(0, table.rows().size())
                .mapToObj(linker::linkRow)
                .toArray(Program::newNodes);
        moves = linker.moves().toArray(Move::newArray);
    }

    public Table table() {
        return table;
    }

    public List<S> states() {
        return states.values();
    }

    public List<E> events() {
        return events.values();
    }

    /** Gives back the context of a new instance, which may be missing only if the workflow has none. */
    public @Nullable C checkContext(@Nullable C context) {
        if (context == null && contextType != Void.class) {
            throw new IllegalArgumentException(
                    "an instance of " + quote(table.name()) + " needs a context of type " + contextType.getName());
        }
        return context;
    }

    /** The name of an action that returns a future, if the workflow runs any. */
    public Optional<String> anyAsyncAction() {
        return Stream.of(moves)
                .flatMap(move -> IntStream.range(0, move.operations.length)
                        .filter(i -> move.operations[i] instanceof Suspending)
                        .mapToObj(i -> move.operation(i).name()))
                .findFirst();
    }

    /** Whether the step entered such a row, even if it went on from there. */
    public boolean enters(Outcome.Applied<S, E> step, IntPredicate rows) {
        return IntStream.of(((AppliedStep<S, E>) step).moves())
                .map(move -> moves[move].target)
                .anyMatch(rows);
    }

    /** The number of an event that an action raises. */
    int raisable(E event) {
        int number = events.numberOf(event);
        if (number == Numbering.UNKNOWN) {
            throw new IllegalArgumentException("the workflow has no event " + quote(events.nameOf(event)));
        }
        if (!Field.areOptional(table.variables().payloadOf(table.events().get(number)))) {
            throw new IllegalArgumentException(
                    quote(events.nameOf(event)) + " needs a payload, and a raised event has none");
        }
        return number;
    }

    int moveCount() {
        return moves.length;
    }

    Node<S, E, C> node(int row) {
        return nodes[row];
    }

    Move<S, E, C> move(int number) {
        return moves[number];
    }

    @SuppressWarnings("unchecked") // Java has no generic arrays; this one never leaves the class.
    private static <S, E, C> Node<S, E, C>[] newNodes(int length) {
        return (Node<S, E, C>[]) new Node<?, ?, ?>[length];
    }
}
