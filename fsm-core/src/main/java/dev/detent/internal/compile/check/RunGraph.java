package dev.detent.internal.compile.check;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.table.DenseNumbering;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table unfolded so that its paths are real runs. A node is a row together with the raised events that are still
 * queued, and an outside event can be sent only when that queue is empty. A guard may give either answer each time, and
 * a timer or a task may end at any time. Events that an action raises from Java are not modelled.
 */
public final class RunGraph {
    private static final int MAX_QUEUE_LENGTH = 32;
    private static final int MAX_EXTRA_NODES = 100_000;

    /** Stands for every node that would exceed the limit on the queue's length or on the number of nodes. */
    private static final RowWithQueue UNKNOWN = new RowWithQueue(-1, List.of());

    private record RowWithQueue(int row, List<Integer> waiting) {}

    /**
     * The symbol on an edge of the graph.
     *
     * @param trigger the trigger or, for an internal trigger, its representative
     * @param sent whether the trigger comes from outside, so that it counts as a step
     * @param label the behaviour of the table's edge; null if a raised event is dropped
     */
    public record Symbol(int trigger, boolean sent, int rank, Label.@Nullable Behaviour label) {}

    private final Table table;

    private final DenseNumbering<RowWithQueue> nodes = new DenseNumbering<>();
    private final DenseNumbering<Symbol> symbols = new DenseNumbering<>();
    private final IdentityHashMap<Label, Label.Behaviour> behaviours = new IdentityHashMap<>();
    private final Dfa.Builder builder = Dfa.builder();
    private final int start;
    private final Dfa dfa;

    /** Unfolds a table. The node of a row with an empty queue has the same number as the row. */
    public RunGraph(Table table) {
        this.table = table;

        for (int row = 0; row < table.rows().size(); row++) {
            add(new RowWithQueue(row, List.of()));
        }
        add(UNKNOWN);
        start = after(table.start(), List.of());
        for (int node = 0; node < nodes.size(); node++) {
            if (isKnown(node)) {
                expand(node, nodes.value(node));
            }
        }
        dfa = builder.build();
    }

    public Dfa dfa() {
        return dfa;
    }

    int start() {
        return start;
    }

    public Symbol symbol(int number) {
        return symbols.value(number);
    }

    public boolean isSilent(int symbol) {
        return !symbol(symbol).sent();
    }

    public boolean isKnown(int node) {
        return node != table.rows().size();
    }

    public int rowOf(int node) {
        return nodes.value(node).row();
    }

    public boolean isAtRest(int node) {
        return node < table.rows().size() && table.row(node).canRest();
    }

    /**
     * Returns whether the node has an edge for the trigger. An internal trigger must be given as its representative.
     */
    boolean tries(int node, int trigger) {
        return IntStream.range(dfa.firstEdge(node), dfa.endEdge(node))
                .anyMatch(edge -> symbol(dfa.symbol(edge)).trigger() == trigger);
    }

    /** Returns the node that a word leads to. Every symbol of the word must have an edge. */
    public int follow(int from, int[] word) {
        int node = from;
        for (int symbol : word) {
            node = dfa.next(node, symbol);
        }
        return node;
    }

    /** Returns the trace of the run that a word stands for, with the guard values that the run needs. */
    public Trace trace(int from, int[] word) {
        return write(from, word).trace();
    }

    public TraceWriter write(int from, int[] word) {
        TraceWriter writer = new TraceWriter(table, rowOf(from));
        int node = from;
        for (int number : word) {
            Symbol symbol = symbol(number);
            writer.add(table.row(rowOf(node)), triggerIn(node, symbol), symbol.rank(), symbol.sent());
            node = dfa.next(node, number);
        }
        return writer;
    }

    /** Returns the trigger of the node's own row that a symbol stands for. */
    public int triggerIn(int node, Symbol symbol) {
        return IntStream.of(table.row(rowOf(node)).triggers())
                .filter(trigger -> table.schedule().representativeOf(trigger) == symbol.trigger())
                .findFirst()
                .orElse(symbol.trigger());
    }

    private void expand(int node, RowWithQueue moment) {
        Row row = table.row(moment.row());
        List<Integer> waiting = moment.waiting();
        addEdges(node, row, Edge.ALWAYS, false, waiting);
        if (!row.canRest()) {
            return;
        }
        if (waiting.isEmpty()) {
            IntStream.of(row.triggers())
                    .filter(trigger -> !table.schedule().is(InternalTrigger.Kind.COMPLETION, trigger)
                            && !table.schedule().isPreemptedByShorterTimer(trigger, row.edges(), table.hierarchy()))
                    .forEach(event -> addEdges(node, row, event, true, waiting));
            return;
        }
        int raised = waiting.get(0);
        List<Integer> rest = List.copyOf(waiting.subList(1, waiting.size()));
        addEdges(node, row, raised, false, rest);
        if (!row.hasUnguardedEdgeFor(raised)) {
            Symbol dropped = new Symbol(raised, false, row.edgesOn(raised).size(), null);
            builder.edge(node, symbols.numberOf(dropped), add(new RowWithQueue(moment.row(), rest)));
        }
    }

    private void addEdges(int node, Row row, int trigger, boolean sent, List<Integer> waiting) {
        List<Edge> edges = row.edgesOn(trigger);
        for (int rank = 0; rank < edges.size(); rank++) {
            Edge edge = edges.get(rank);
            builder.edge(
                    node,
                    symbols.numberOf(new Symbol(
                            table.schedule().representativeOf(trigger),
                            sent,
                            rank,
                            behaviours.computeIfAbsent(edge.label(), Label::behaviour))),
                    edge.onlyRefuses() ? node : after(edge, waiting));
        }
    }

    private int after(Edge edge, List<Integer> waiting) {
        List<Integer> queue = new ArrayList<>(waiting);
        queue.addAll(edge.label().raised());
        return add(new RowWithQueue(edge.target(), List.copyOf(queue)));
    }

    private int add(RowWithQueue moment) {
        if (nodes.has(moment)) {
            return nodes.numberOf(moment);
        }
        if (moment.waiting().size() > MAX_QUEUE_LENGTH
                || nodes.size() > 2 * table.rows().size() + MAX_EXTRA_NODES) {
            return nodes.numberOf(UNKNOWN);
        }
        builder.addState();
        return nodes.numberOf(moment);
    }
}
