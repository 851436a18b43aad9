package dev.detent.internal.verify.search;

import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Reachability;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Leaves out of a table the events that cannot influence a question, so that their fields cost a search nothing. Such
 * an event stays in its row, starts and raises nothing, and sets no field that the rest of the table reads.
 */
public final class TableSlice {
    private TableSlice() {}

    /**
     * Returns the table without such events. Its rows and its other edges are the table's own.
     *
     * @param conditions further expressions whose fields matter
     * @param isWatched tests, by row, whether an edge matters for the question whatever it sets
     */
    public static Table of(Table table, List<Expr> conditions, BiPredicate<Integer, Edge> isWatched) {
        Set<SearchVariable> read = Set.of();
        while (true) {
            Set<SearchVariable> known = read;
            List<Row> rows = IntStream.range(0, table.rows().size())
                    .mapToObj(number -> keeping(
                            table.row(number),
                            edge -> matters(table, number, edge, known) || isWatched.test(number, edge)))
                    .toList();
            if (IntStream.range(0, rows.size())
                    .allMatch(row -> rows.get(row).edges().size()
                            == table.row(row).edges().size())) {
                return table;
            }
            Table slice = table.withRows(rows);
            read = FieldUsage.ofControlFlow(slice, conditions).readFields();
            if (read.equals(known)) {
                return slice;
            }
        }
    }

    /** Returns the table without the edges of the rows from which no path leads to a watched edge, and then sliced. */
    public static Table towards(Table table, List<Expr> conditions, BiPredicate<Integer, Edge> isWatched) {
        Nfa.Builder paths = Nfa.builder();
        paths.addStates(table.rows().size());
        BitSet watched = new BitSet();
        for (int row = 0; row < table.rows().size(); row++) {
            for (Edge edge : table.row(row).edges()) {
                paths.epsilon(row, edge.target());
                watched.set(row, watched.get(row) || isWatched.test(row, edge));
            }
        }
        BitSet before = Reachability.backward(paths.build(), watched);
        return of(
                table.withRows(IntStream.range(0, table.rows().size())
                        .mapToObj(row -> keeping(table.row(row), edge -> before.get(row)))
                        .toList()),
                conditions,
                isWatched);
    }

    private static Row keeping(Row row, Predicate<Edge> matters) {
        Set<Integer> triggers =
                row.edges().stream().filter(matters).map(Edge::trigger).collect(Collectors.toSet());
        return row.withEdges(row.edges().stream()
                .filter(edge -> triggers.contains(edge.trigger()))
                .toList());
    }

    private static boolean matters(Table table, int row, Edge edge, Set<SearchVariable> read) {
        return edge.target() != row
                || !table.isEvent(edge.trigger())
                || table.row(row).defers().contains(edge.trigger())
                || edge.label().operations().stream().anyMatch(operation -> switch (operation.kind()) {
                    case START, STOP, RAISE -> true;
                    case SET ->
                        operation.assignments().stream()
                                .anyMatch(entry -> read.contains(SearchVariable.of(entry.target())));
                    case DO, EMIT, LOG -> false;
                });
    }
}
