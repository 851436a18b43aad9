package dev.detent.internal.compile;

import dev.detent.Minimization;
import dev.detent.internal.automata.Dfa;
import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Partition;
import dev.detent.internal.automata.Reachability;
import dev.detent.internal.automata.ValmariLehtinen;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Merges the rows that no inputs tell apart. A symbol is an edge's trigger, rank and label, so rows merge only if they
 * try the same guards in the same order, with the same reasons and effects.
 */
final class Minimizer {
    /** @param table with every redundant row merged */
    record Result(Table table, Minimization report) {}

    record Report(int declared, int deterministic, int minimal, int table, List<List<String>> redundant)
            implements Minimization {}

    private record Symbol(int trigger, int rank, Label.Behaviour label) {}

    /** What keeps rows apart before any input. Entry and exit are here so that a survivor can stand for its group. */
    private record Kind(Appearance appearance, List<Object> entry, List<Object> exit) {}

    /** Of merged rows, the one with the fewest states survives; of those, the first declared. */
    private static final Comparator<Row> SURVIVOR_FIRST = Comparator.comparingInt(
                    (Row row) -> row.configuration().states().size())
            .thenComparingInt(row -> row.configuration().first());

    private Minimizer() {}

    static Result minimize(Chart chart, Table table) {
        Numberer<Kind> kinds = new Numberer<>();
        int[] initial = table.rows().stream()
                .mapToInt(row -> kinds.numberOf(kind(chart, row)))
                .toArray();
        Partition partition = ValmariLehtinen.minimize(dfa(table), initial);

        List<List<Row>> blocks = new ArrayList<>();
        for (int row = 0; row < table.rows().size(); row++) {
            if (partition.blockOf(row) == blocks.size()) {
                blocks.add(new ArrayList<>(1));
            }
            blocks.get(partition.blockOf(row)).add(table.row(row));
        }
        blocks.forEach(block -> block.sort(SURVIVOR_FIRST));
        Table merged = merge(table, partition, blocks);

        int[] reached = reachable(table).stream()
                .filter(row -> table.row(row).canRest())
                .toArray();
        Table running = chart.definition().minimize() ? merged : table;
        return new Result(
                merged,
                new Report(
                        chart.states().size(),
                        reached.length,
                        (int) IntStream.of(reached)
                                .map(partition::blockOf)
                                .distinct()
                                .count(),
                        (int) running.rows().stream().filter(Row::canRest).count(),
                        redundant(table, blocks)));
    }

    private static BitSet reachable(Table table) {
        Nfa.Builder graph = Nfa.builder();
        graph.addStates(table.rows().size());
        for (int number = 0; number < table.rows().size(); number++) {
            Row row = table.row(number);
            for (Edge edge : row.canRest() ? row.edges() : row.edgesOn(Edge.ALWAYS)) {
                graph.epsilon(number, edge.target());
            }
        }
        BitSet start = new BitSet();
        start.set(table.start().target());
        return Reachability.forward(graph.build(), start);
    }

    private static Dfa dfa(Table table) {
        Numberer<Symbol> symbols = new Numberer<>();
        Dfa.Builder dfa = Dfa.builder();
        dfa.addStates(table.rows().size());
        for (int row = 0; row < table.rows().size(); row++) {
            List<Edge> edges = table.row(row).edges();
            int rank = 0;
            for (int i = 0; i < edges.size(); i++) {
                Edge edge = edges.get(i);
                rank = i > 0 && edges.get(i - 1).trigger() == edge.trigger() ? rank + 1 : 0;
                dfa.edge(
                        row,
                        symbols.numberOf(
                                new Symbol(edge.trigger(), rank, edge.label().behaviour())),
                        edge.target());
            }
        }
        return dfa.build();
    }

    private static Kind kind(Chart chart, Row row) {
        if (chart.definition().nondeterministic()) {
            return new Kind(Appearance.of(row), List.of(), List.of());
        }
        int state = row.configuration().first();
        return new Kind(
                Appearance.of(row),
                Operation.behaviours(chart.entries().get(state)),
                Operation.behaviours(chart.exits().get(state)));
    }

    private static Table merge(Table table, Partition partition, List<List<Row>> blocks) {
        if (blocks.size() == table.rows().size()) {
            return table;
        }
        UnaryOperator<Edge> retarget = edge -> edge.withTarget(partition.blockOf(edge.target()));
        List<Row> rows = blocks.stream()
                .map(block -> block.get(0))
                .map(row -> new Row(
                        row.configuration(),
                        row.accepting(),
                        row.done(),
                        row.tags(),
                        row.edges().stream().map(retarget).toList()))
                .toList();
        Map<Configuration, Integer> rowNumbers = new HashMap<>();
        table.rowNumbers().forEach((configuration, row) -> rowNumbers.put(configuration, partition.blockOf(row)));
        return new Table(
                table.name(),
                table.version(),
                table.states(),
                table.stateNumbers(),
                table.events(),
                table.variables(),
                table.fingerprint(),
                retarget.apply(table.start()),
                rows,
                rowNumbers);
    }

    private static List<List<String>> redundant(Table table, List<List<Row>> blocks) {
        return blocks.stream()
                .filter(block ->
                        block.size() > 1 && block.get(1).configuration().isSingle())
                .sorted(Comparator.comparing(block -> block.get(0), SURVIVOR_FIRST))
                .map(block -> block.stream()
                        .map(Row::configuration)
                        .filter(Configuration::isSingle)
                        .map(configuration -> table.states().get(configuration.first()))
                        .toList())
                .toList();
    }
}
