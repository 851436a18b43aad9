package dev.detent.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists a table's rows and edges, as text or as JSON. */
final class TableListing {
    private TableListing() {}

    static Stream<String> lines(Table table) {
        List<List<String>> lines = new ArrayList<>();
        for (int number = 0; number < table.rows().size(); number++) {
            Row row = table.row(number);
            String heading = name(table, number) + rowFlags(table, number);
            if (row.edges().isEmpty()) {
                lines.add(List.of(heading, "", "", "", ""));
            }
            for (Edge edge : row.edges()) {
                Label label = edge.label();
                lines.add(List.of(
                        heading,
                        table.triggerName(edge.trigger()),
                        label.condition(),
                        label.operations().stream().map(Operation::toString).collect(joining(", ")),
                        name(table, edge.target())));
                heading = "";
            }
        }
        return ColumnLayout.table(List.of("State", "On", "If", "Effects", "To"), lines);
    }

    /** Returns a row's name: its states, and the history values that tell apart rows with the same states. */
    private static String name(Table table, int number) {
        return table.describe(number)
                + table.history(number).entrySet().stream()
                        .map(history -> " [" + history.getKey() + ": " + String.join(", ", history.getValue()) + "]")
                        .collect(joining());
    }

    private static String rowFlags(Table table, int number) {
        Row row = table.row(number);
        return (number == table.start().target() ? " (initial)" : "")
                + (row.done() ? " (final)" : row.accepting() ? " (accepting)" : "")
                + (row.defers().isEmpty()
                        ? ""
                        : row.defers().stream()
                                .sorted()
                                .map(table::triggerName)
                                .collect(joining(", ", " (defers ", ")")));
    }

    static List<JsonObject> json(Table table) {
        return IntStream.range(0, table.rows().size())
                .mapToObj(number -> {
                    Row row = table.row(number);
                    return new JsonObject()
                            .with("states", table.names(row.configuration()))
                            .with("history", table.history(number))
                            .with("initial", number == table.start().target())
                            .with("accepting", row.accepting())
                            .with("done", row.done())
                            .with(
                                    "edges",
                                    row.edges().stream()
                                            .map(edge -> json(table, edge))
                                            .toList());
                })
                .toList();
    }

    private static JsonObject json(Table table, Edge edge) {
        return new JsonObject()
                .with("on", edge.trigger() == Edge.ALWAYS ? null : table.triggerName(edge.trigger()))
                .with("if", edge.label().isGuarded() ? edge.label().condition() : null)
                .with(
                        "effects",
                        edge.label().operations().stream()
                                .map(Operation::toString)
                                .toList())
                .with("to", table.names(table.row(edge.target()).configuration()))
                .with("row", edge.target());
    }
}
