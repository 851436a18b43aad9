package dev.detent.internal.compile.minimize;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.TransitionSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a smaller table by replacing each group of equivalent rows with its representative. */
final class RowMerger {
    private RowMerger() {}

    /**
     * Merges rows that have the same active states and differ only in the values of their history states.
     *
     * @param representative maps each row to its representative, which must map to itself
     */
    static Table mergeHistories(Table table, IntUnaryOperator representative) {
        return merge(table, table.unmerged(), representative, Map.of(), UnaryOperator.identity());
    }

    /** Merges rows of a nondeterministic workflow, in which each row is a set of states. */
    static Table mergeSubsets(Table table, IntUnaryOperator representative) {
        return merge(table, table, representative, Map.of(), UnaryOperator.identity());
    }

    /** Merges declared states: the first state of each group replaces the others. */
    static Table mergeStates(Table table, List<List<Integer>> groups) {
        Map<Integer, Integer> mergedInto = new HashMap<>();
        groups.forEach(group -> group.subList(1, group.size()).forEach(state -> mergedInto.put(state, group.get(0))));
        UnaryOperator<Integer> renamed = state -> mergedInto.getOrDefault(state, state);
        // Only entered states need renaming. The rows that are kept contain no merged state, so none is exited.
        UnaryOperator<Operation> starting = operation -> operation.kind() != Operation.Kind.START
                ? operation
                : new Operation(
                        operation.kind(),
                        table.states().get(renamed.apply(operation.subject())),
                        List.of(),
                        List.of(),
                        renamed.apply(operation.subject()),
                        operation.representative());
        IdentityHashMap<Label, Label> labels = new IdentityHashMap<>();
        IdentityHashMap<TransitionSet, TransitionSet> transitionSets = new IdentityHashMap<>();
        return merge(
                table,
                table,
                row -> requireNonNull(
                        table.rowNumbers().get(table.row(row).configuration().withLeavesReplaced(renamed))),
                mergedInto,
                edge -> new Edge(
                        edge.trigger(),
                        labels.computeIfAbsent(
                                edge.label(),
                                label -> new Label(
                                        label.guards(),
                                        label.operations().stream()
                                                .map(starting)
                                                .toList())),
                        edge.target(),
                        transitionSets.computeIfAbsent(
                                edge.transitions(),
                                old -> old.map(enabled -> new EnabledTransition(
                                        enabled.transition(),
                                        enabled.source(),
                                        renamed.apply(enabled.target()),
                                        enabled.domain())))));
    }

    private static Table merge(
            Table table,
            @Nullable Table unmerged,
            IntUnaryOperator representative,
            Map<Integer, Integer> mergedStates,
            UnaryOperator<Edge> rename) {
        int[] mergedInto =
                IntStream.range(0, table.rows().size()).map(representative).toArray();
        int[] kept = IntStream.range(0, mergedInto.length)
                .filter(row -> mergedInto[row] == row)
                .toArray();
        if (kept.length == mergedInto.length) {
            return table;
        }
        IntUnaryOperator renumbered = row -> Arrays.binarySearch(kept, mergedInto[row]);
        UnaryOperator<Edge> retarget = edge -> rename.apply(edge).withTarget(renumbered.applyAsInt(edge.target()));
        List<Row> rows = IntStream.of(kept)
                .mapToObj(table::row)
                .map(row -> row.withEdges(row.edges().stream().map(retarget).toList()))
                .toList();
        Map<Configuration, Integer> rowNumbers = new HashMap<>();
        table.rowNumbers().forEach((configuration, row) -> rowNumbers.put(configuration, renumbered.applyAsInt(row)));
        return new Table(
                table.name(),
                table.version(),
                table.states(),
                table.stateNumbers(),
                table.hierarchy(),
                table.events(),
                table.matchesPrefixes(),
                table.isScxml(),
                table.fields(),
                table.schedule(),
                table.fingerprint(),
                retarget.apply(table.start()),
                rows,
                rowNumbers,
                mergedStates.isEmpty() ? table.representatives() : mergedStates,
                unmerged,
                null);
    }
}
