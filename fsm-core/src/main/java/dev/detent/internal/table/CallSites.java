package dev.detent.internal.table;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.JavaQueries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says which states a Java guard or action is told of, as {@code Call.from()} and {@code Call.to()}. The interpreter,
 * the minimizer's notes and the comparison of workflows all ask this class, so they cannot disagree.
 *
 * <p>Java is told the states as they were declared, also after states have merged. Where an instance no longer records
 * which of several merged states it is in, there is no true answer, and all the candidates are returned.
 */
public final class CallSites {
    /** Stands for an edge's last guard, where the position of one of its operations is expected. */
    public static final int GUARD = -1;

    /** Which of a transition's two states is asked for. */
    public enum End {
        SOURCE,
        TARGET
    }

    private final Table table;

    /** For each row, the rows of {@link Table#unmerged()} that it stands for. It is empty if no states were merged. */
    private final Map<Integer, List<Integer>> originalRows = new HashMap<>();

    public CallSites(Table table) {
        this.table = table;
        if (table.unmerged() != null) {
            table.unmerged()
                    .rowNumbers()
                    .forEach((configuration, row) -> originalRows
                            .computeIfAbsent(
                                    requireNonNull(table.rowNumbers().get(configuration)), key -> new ArrayList<>())
                            .add(row));
        }
    }

    /**
     * Returns the states that the source or the target may be, ascending. There is one, unless states were merged.
     *
     * @param row where the edge is taken; {@link Macrostep#BEFORE_START} for the start
     * @param operation a position among the edge's operations, or {@link #GUARD}
     */
    public List<Integer> states(End end, int row, Edge edge, int operation) {
        Table unmerged = table.unmerged();
        if (unmerged == null) {
            return List.of(state(table, end, row, edge, operation));
        }
        if (row == Macrostep.BEFORE_START) {
            return List.of(state(unmerged, end, row, unmerged.start(), operation));
        }
        int rank = table.row(row).edgesOn(edge.trigger()).indexOf(edge);
        return requireNonNull(originalRows.get(row)).stream()
                .map(original ->
                        state(unmerged, end, original, counterpart(unmerged.row(original), edge, rank), operation))
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns the name that the guard or action is given; null if asking for it fails the step. */
    public @Nullable String name(End end, int row, Edge edge, int operation, String code) {
        SharedGuard shared =
                operation == GUARD ? edge.transitions().sharedGuards().get(code) : null;
        List<Integer> candidates = shared != null && overrides(shared, end, edge, code)
                ? shared.states(end)
                : states(end, row, edge, operation);
        return candidates.size() == 1 ? table.states().get(candidates.get(0)) : null;
    }

    /** Whether a shared guard is told something other than the source or the target of the edge that asks it. */
    public static boolean overrides(SharedGuard shared, End end, Edge edge, String guard) {
        return shared.states(end).size() > 1
                || (end == End.TARGET
                        && JavaQueries.negates(
                                requireNonNull(edge.label().guard()).expression(), guard));
    }

    /** Merged rows have the same edges, except that each has timers and a task of its own. */
    private Edge counterpart(Row original, Edge edge, int rank) {
        List<Edge> same = original.edgesOn(edge.trigger());
        Schedule schedule = table.schedule();
        return !same.isEmpty()
                ? same.get(rank)
                : original.edges().stream()
                        .filter(other ->
                                schedule.representativeOf(other.trigger()) == schedule.representativeOf(edge.trigger()))
                        .toList()
                        .get(rank);
    }

    /** Returns the source or the target in a table whose states have not merged. */
    public static int state(Table table, End end, int row, Edge edge, int operation) {
        if (row == Macrostep.BEFORE_START) {
            return table.stateOf(edge.target());
        }
        EnabledTransition enabled = operation == GUARD && !table.hierarchy().isFlat()
                ? requireNonNull(edge.transitions().guarded())
                : edge.transitions().ownerOf(operation);
        return end == End.SOURCE ? enabled.source() : enabled.target();
    }
}
