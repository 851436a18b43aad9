package dev.detent.internal.compile;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TaskPlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table that runs, with names in place of its numbers. A row is described only when a stream reaches it. */
public final class TableDescription {
    /**
     * A row of the table.
     *
     * @param name the row's states, and the history values that tell apart rows with the same states
     * @param history the states that each history state stands for
     * @param defers the events that the row defers
     */
    public record NamedRow(
            String name,
            List<String> states,
            Map<String, List<String>> history,
            boolean initial,
            boolean accepting,
            boolean done,
            List<String> defers,
            List<NamedEdge> edges) {}

    /**
     * An edge of the table.
     *
     * @param always whether the edge needs no trigger
     * @param catchesUp whether the trigger is a timer that fires once for each round that it missed
     * @param condition the text of the edge's guards, if it has any
     * @param target the position of the target among the rows
     */
    public record NamedEdge(
            String trigger,
            boolean always,
            boolean catchesUp,
            Optional<String> condition,
            List<String> operations,
            int target,
            String targetName,
            List<String> targetStates) {}

    private final Table table;

    private TableDescription(Table table) {
        this.table = table;
    }

    public static TableDescription of(Compilation compilation) {
        return new TableDescription(compilation.table());
    }

    public int rowCount() {
        return table.rows().size();
    }

    public long edgeCount() {
        return table.rows().stream().mapToLong(row -> row.edges().size()).sum();
    }

    public Stream<NamedRow> rows() {
        return IntStream.range(0, rowCount()).mapToObj(this::describe);
    }

    private NamedRow describe(int number) {
        Row row = table.row(number);
        return new NamedRow(
                name(number),
                table.names(row.configuration()),
                table.history(row.configuration()),
                number == table.start().target(),
                row.accepting(),
                row.done(),
                row.defers().stream().sorted().map(table::triggerName).toList(),
                row.edges().stream().map(this::describe).toList());
    }

    private NamedEdge describe(Edge edge) {
        Label label = edge.label();
        return new NamedEdge(
                table.triggerName(edge.trigger()),
                edge.trigger() == Edge.ALWAYS,
                table.schedule().isInternal(edge.trigger())
                        && table.schedule().internalTrigger(edge.trigger()).catchesUp(),
                label.isGuarded() ? Optional.of(label.condition()) : Optional.empty(),
                Lists.map(Operation.withoutLogs(label.operations()), this::describe),
                edge.target(),
                name(edge.target()),
                table.names(table.row(edge.target()).configuration()));
    }

    private String describe(Operation operation) {
        TaskPlan task = operation.kind() == Operation.Kind.START
                ? table.schedule().of(operation.subject()).task()
                : null;
        if (task != null && !task.isJava()) {
            return operation + (task.children() == null ? " (compensate)" : " (children " + task.name() + ")");
        }
        return operation
                + (task == null || task.key() == null ? "" : " (key " + task.key() + ")")
                + (task == null || task.undo() == null
                        ? ""
                        : " (undo " + task.undo().name() + ")");
    }

    private String name(int row) {
        return table.describe(row)
                + table.history(table.configuration(row)).entrySet().stream()
                        .map(history -> " [" + history.getKey() + ": " + String.join(", ", history.getValue()) + "]")
                        .collect(joining());
    }
}
