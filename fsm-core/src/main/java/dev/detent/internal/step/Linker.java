package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Action;
import dev.detent.Guard;
import dev.detent.Outcome;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.model.Effect;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a table's rows and edges into nodes and moves, so that a step looks nothing up by name. */
final class Linker<S, E, C> {
    private final Table table;
    private final Bindings<S, E, C> bindings;
    private final Numbering<E> events;
    private final List<RowView<S, E>> views = new ArrayList<>();
    private final List<Move<S, E, C>> moves = new ArrayList<>();
    private final Map<String, PayloadReader> payloadReaders = new HashMap<>();

    // What is compiled for one transition is shared by all its sources.
    private final Map<Condition, Guard<S, E, C>> guards = new HashMap<>();
    private final IdentityHashMap<Label, List<Action<S, E, C>>> operations = new IdentityHashMap<>();

    Linker(Table table, Bindings<S, E, C> bindings, Numbering<S> states, Numbering<E> events) {
        this.table = table;
        this.bindings = bindings;
        this.events = events;
        table.variables().payloads().forEach((event, fields) -> payloadReaders.put(event, new PayloadReader(fields)));
        for (Row row : table.rows()) {
            views.add(new RowView<>(
                    views.size(),
                    table.describe(views.size()),
                    row.configuration().states().stream().map(states::value).toList(),
                    IntStream.of(row.events()).mapToObj(events::value).toList()));
        }
    }

    /** All the moves made so far, by number. */
    List<Move<S, E, C>> moves() {
        return moves;
    }

    Move<S, E, C> linkStart() {
        return link(views.get(table.start().target()), table.start(), null, null);
    }

    Node<S, E, C> linkRow(int number) {
        int[] taken = table.row(number).events();
        List<Move<S, E, C>> firstMoves = IntStream.of(taken)
                .mapToObj(event -> requireNonNull(chain(number, event)))
                .toList();
        return new Node<>(
                views.get(number),
                chain(number, Edge.ALWAYS),
                taken,
                firstMoves,
                table.events().size());
    }

    private @Nullable Move<S, E, C> chain(int row, int trigger) {
        List<Edge> edges = table.row(row).edgesOn(trigger);
        GuardLinker<S, E, C> linker = new GuardLinker<>(bindings, edges);
        Move<S, E, C> first = null;
        for (int i = edges.size() - 1; i >= 0; i--) {
            Condition written = edges.get(i).label().guard();
            Guard<S, E, C> guard = null;
            if (written != null) {
                guard = linker.isIndependent()
                        ? guards.computeIfAbsent(written, key -> linker.link(key, false))
                        : linker.link(written, i == 0);
            }
            first = link(views.get(row), edges.get(i), guard, first);
        }
        return first;
    }

    private Move<S, E, C> link(
            RowView<S, E> source, Edge edge, @Nullable Guard<S, E, C> guard, @Nullable Move<S, E, C> next) {
        Label label = edge.label();
        E event = edge.trigger() == Edge.ALWAYS ? null : events.value(edge.trigger());
        Move<S, E, C> move = new Move<>(
                edge,
                guard,
                operations.computeIfAbsent(
                        label,
                        key -> key.operations().stream()
                                .flatMap(this::linkOperation)
                                .toList()),
                event == null ? null : payloadReaders.get(table.events().get(edge.trigger())),
                !table.row(edge.target()).edgesOn(Edge.ALWAYS).isEmpty(),
                new AppliedStep<>(source, event, views.get(edge.target()), label.names(Effect.Kind.EMIT), moves.size()),
                next,
                event == null || !label.isGuarded() ? null : refusal(source, event, label, next));
        moves.add(move);
        return move;
    }

    /** The first guard with a reason answers for a refusal; if none has one, the first guard does. */
    private @Nullable RefusedStep<S, E> refusal(RowView<S, E> row, E event, Label label, @Nullable Move<S, E, C> next) {
        if (next != null) {
            RefusedStep<S, E> later = next.refusal;
            if (later == null || (label.reason() == null && later.given() != null)) {
                return later;
            }
        }
        return new RefusedStep<>(row, event, Outcome.Why.GUARD, label.guard(), label.reason());
    }

    private Stream<Action<S, E, C>> linkOperation(Operation operation) {
        return switch (operation.kind()) {
            case SET -> {
                Evaluator evaluator = new GuardLinker<>(bindings, List.of()).evaluator();
                Assignment.Update update = Assignment.compile(operation.assignments(), evaluator);
                yield Stream.of(call -> update.apply((Environment) call));
            }
            case DO -> Stream.of(requireNonNull(bindings.actions().get(operation.name())));
            case RAISE -> {
                E event = bindings.events().valueOf(operation.name()).orElseThrow();
                yield Stream.of(call -> call.raise(event));
            }
            case EMIT -> Stream.empty();
        };
    }
}
