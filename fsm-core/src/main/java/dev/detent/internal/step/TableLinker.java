package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;

import dev.detent.Guard;
import dev.detent.internal.table.Condition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Links the rows of a table, and arranges the edges of each row and trigger as a decision tree. */
final class TableLinker<S, E, C> {
    private final MicrostepLinker<S, E, C> linker;
    private final List<TableRow<S, E, C>> rows;

    /** Lets all the sources of one transition share the code that is compiled for its guard. */
    private final Map<Condition, Guard<S, E, C>> guards = new HashMap<>();

    private TableLinker(MicrostepLinker<S, E, C> linker) {
        this.linker = linker;
        rows = IntStream.range(0, linker.table.rows().size())
                .mapToObj(number -> new TableRow<S, E, C>(linker.table, number, linker.states, linker.events))
                .toList();
    }

    static <S, E, C> List<TableRow<S, E, C>> link(MicrostepLinker<S, E, C> linker) {
        TableLinker<S, E, C> tableLinker = new TableLinker<>(linker);
        tableLinker.rows.forEach(row -> row.link(edges -> tableLinker.linkChain(row, edges)));
        return tableLinker.rows;
    }

    private LinkedMicrostep<S, E, C> linkChain(TableRow<S, E, C> row, List<Edge> edges) {
        GuardLinker<S, E, C> selection = GuardLinker.ofSelection(linker.bindings, edges);
        LinkedMicrostep<S, E, C> first = requireNonNull(decisions(row, edges, 0, selection));
        if (first.refusal != null
                && row.properties().refusingGuards(first.edge.trigger()).stream()
                        .anyMatch(Condition::hasComputedReason)) {
            first.computedRefusal = new ComputedRefusal<>(
                    Lists.map(row.alternatives(first), microstep -> microstep.edge),
                    edge -> selection.evaluator(edge, linker.states));
        }
        return first;
    }

    /**
     * Links edges that share their first {@code depth} guards, which are known to be true. Returns the microstep to try
     * first, or null if there are no edges.
     */
    private @Nullable LinkedMicrostep<S, E, C> decisions(
            TableRow<S, E, C> row, List<Edge> edges, int depth, GuardLinker<S, E, C> selection) {
        LinkedMicrostep<S, E, C> next = null;
        int first;
        for (int last = edges.size() - 1; last >= 0; last = first - 1) {
            first = last;
            while (first > 0 && edges.get(first - 1).label().guards().size() > depth + 1) {
                first--;
            }
            Edge edge = edges.get(last);
            Condition written = edge.label().guard();
            Guard<S, E, C> guard = null;
            if (written != null) {
                guard = selection.isIndependent()
                        ? guards.computeIfAbsent(written, key -> selection.link(edge, false, linker.states))
                        : selection.link(edge, depth == 0 && first == 0, linker.states);
            }
            LinkedMicrostep<S, E, C> wider = decisions(row, edges.subList(first, last), depth + 1, selection);
            next = linker.numbered(
                    row, edge, rows.get(edge.target()), new LinkedMicrostep.Decision<>(guard, wider, next));
        }
        return next;
    }
}
