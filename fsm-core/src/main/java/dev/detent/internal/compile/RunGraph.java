package dev.detent.internal.compile;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Field;
import dev.detent.internal.model.Effect;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table unfolded so that its paths are real runs: a node is a row with the raised events still waiting, and an
 * outside event can be sent only where none wait. Guards are free at each decision. What an action raises from Java is
 * unseen.
 */
final class RunGraph {
    private static final int LONGEST_QUEUE = 32;
    private static final int SPARE_NODES = 100_000;

    /** Stands for every node past those bounds. */
    private static final Moment UNKNOWN = new Moment(-1, List.of());

    private record Moment(int row, List<Integer> waiting) {}

    /**
     * @param sent whether the caller sent the event, so that it counts as a step
     * @param label null where a raised event is dropped
     */
    record Symbol(int trigger, boolean sent, int rank, Label.@Nullable Behaviour label) {}

    private final Table table;
    private final Map<String, Integer> eventNumbers;
    private final Numberer<Moment> moments = new Numberer<>();
    private final Numberer<Symbol> symbols = new Numberer<>();
    private final Dfa.Builder builder = Dfa.builder();
    private final int start;
    private final Dfa dfa;

    /** The node of a row with nothing waiting has the row's number. */
    RunGraph(Table table) {
        this.table = table;
        eventNumbers = table.eventNumbers();
        for (int row = 0; row < table.rows().size(); row++) {
            add(new Moment(row, List.of()));
        }
        add(UNKNOWN);
        start = after(table.start(), List.of());
        for (int node = 0; node < moments.size(); node++) {
            if (isKnown(node)) {
                expand(node, moments.value(node));
            }
        }
        dfa = builder.build();
    }

    Dfa dfa() {
        return dfa;
    }

    int start() {
        return start;
    }

    Symbol symbol(int number) {
        return symbols.value(number);
    }

    boolean isSilent(int symbol) {
        return !symbol(symbol).sent();
    }

    boolean isKnown(int node) {
        return node != table.rows().size();
    }

    int rowOf(int node) {
        return moments.value(node).row();
    }

    boolean isAtRest(int node) {
        return node < table.rows().size() && table.row(node).canRest();
    }

    /** The node reached by a word, all of whose symbols must have edges. */
    int follow(int from, int[] word) {
        int node = from;
        for (int symbol : word) {
            node = dfa.next(node, symbol);
        }
        return node;
    }

    /** The run that a word stands for, with the guard values that it needs. */
    Trace trace(int from, int[] word) {
        List<String> steps = new ArrayList<>();
        List<Edge> taken = new ArrayList<>();
        Set<String> holding = new HashSet<>();
        Set<String> failing = new LinkedHashSet<>();
        Variables fields = table.variables();
        boolean replayable = Field.areOptional(fields.data()) && Field.areOptional(fields.context());
        int node = from;
        for (int number : word) {
            Symbol symbol = symbol(number);
            Row row = table.row(rowOf(node));
            List<Edge> tried = row.edgesOn(symbol.trigger());
            if (symbol.trigger() != Edge.ALWAYS) {
                replayable &= addGuards(row.edgesOn(Edge.ALWAYS), failing);
            }
            replayable &= addGuards(tried.subList(0, symbol.rank()), failing);
            if (symbol.label() != null) {
                taken.add(tried.get(symbol.rank()));
                replayable &= addGuards(List.of(tried.get(symbol.rank())), holding);
            }
            if (symbol.sent()) {
                steps.add(table.events().get(symbol.trigger()));
                replayable &= Field.areOptional(fields.payloadOf(table.events().get(symbol.trigger())));
            }
            node = dfa.next(node, number);
        }
        return new Trace(
                steps,
                table.route(rowOf(from), taken),
                List.copyOf(failing),
                replayable && Collections.disjoint(holding, failing));
    }

    /** Returns false if one of the guards is an expression, whose value no flag can set. */
    private static boolean addGuards(List<Edge> edges, Set<String> guards) {
        List<Optional<String>> names = edges.stream()
                .map(edge -> edge.label().guard())
                .filter(Objects::nonNull)
                .map(guard -> guard.written().loneJavaGuard())
                .toList();
        names.forEach(name -> name.ifPresent(guards::add));
        return names.stream().allMatch(Optional::isPresent);
    }

    private void expand(int node, Moment moment) {
        Row row = table.row(moment.row());
        List<Integer> waiting = moment.waiting();
        addEdges(node, row, Edge.ALWAYS, false, waiting);
        if (!row.canRest()) {
            return;
        }
        if (waiting.isEmpty()) {
            IntStream.of(row.events()).forEach(event -> addEdges(node, row, event, true, waiting));
            return;
        }
        int raised = waiting.get(0);
        List<Integer> rest = List.copyOf(waiting.subList(1, waiting.size()));
        addEdges(node, row, raised, false, rest);
        if (!row.alwaysTakes(raised)) {
            Symbol dropped = new Symbol(raised, false, row.edgesOn(raised).size(), null);
            builder.edge(node, symbols.numberOf(dropped), add(new Moment(moment.row(), rest)));
        }
    }

    private void addEdges(int node, Row row, int trigger, boolean sent, List<Integer> waiting) {
        List<Edge> edges = row.edgesOn(trigger);
        for (int rank = 0; rank < edges.size(); rank++) {
            Edge edge = edges.get(rank);
            builder.edge(
                    node,
                    symbols.numberOf(
                            new Symbol(trigger, sent, rank, edge.label().behaviour())),
                    after(edge, waiting));
        }
    }

    private int after(Edge edge, List<Integer> waiting) {
        Stream<Integer> raised = edge.label().names(Effect.Kind.RAISE).stream()
                .map(eventNumbers::get)
                .filter(Objects::nonNull);
        return add(new Moment(
                edge.target(), Stream.concat(waiting.stream(), raised).toList()));
    }

    private int add(Moment moment) {
        if (moments.has(moment)) {
            return moments.numberOf(moment);
        }
        if (moment.waiting().size() > LONGEST_QUEUE
                || moments.size() > 2 * table.rows().size() + SPARE_NODES) {
            return moments.numberOf(UNKNOWN);
        }
        builder.addState();
        return moments.numberOf(moment);
    }
}
