package dev.detent.internal.table;

import static java.util.Objects.requireNonNull;

import dev.detent.internal.expr.JavaQueries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Determines the states that a Java guard or action receives as {@code Call.from()} and {@code Call.to()}. The
 * interpreter, the minimizer's notes and the comparison of workflows all use this class, so they cannot disagree.
 *
 * <p>Java receives the states as they were declared, even after states have been merged. If an instance no longer
 * records which of several merged states it is in, there is no single correct answer, and all the candidates are
 * returned.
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
     * Returns the states that the source or the target may be, in ascending order. There is exactly one, unless states
     * were merged.
     *
     * @param row the row in which the edge is taken, or {@link Macrostep#BEFORE_START} for the start edge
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

    /**
     * Returns the name of the state that the guard or action receives. Returns null if there are several candidates, in
     * which case asking for the state fails the step.
     */
    public @Nullable String name(End end, int row, Edge edge, int operation, String code) {
        SharedGuard shared =
                operation == GUARD ? edge.transitions().sharedGuards().get(code) : null;
        List<Integer> candidates = shared != null && overrides(shared, end, edge, code)
                ? shared.states(end)
                : states(end, row, edge, operation);
        return candidates.size() == 1 ? table.states().get(candidates.get(0)) : null;
    }

    /**
     * Returns whether a shared guard receives something other than the source or the target of the edge that calls the
     * guard.
     */
    public static boolean overrides(SharedGuard shared, End end, Edge edge, String guard) {
        return shared.states(end).size() > 1
                || (end == End.TARGET
                        && JavaQueries.negates(
                                requireNonNull(edge.label().guard()).expression(), guard));
    }

    /**
     * Returns the edge of an unmerged row that corresponds to an edge of the merged row. Rows that were merged have the
     * same edges, except that each row has its own triggers for its timers and its task.
     */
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
            return table.stateOf(table.initialConfiguration());
        }
        EnabledTransition enabled = operation == GUARD && !table.hierarchy().isFlat()
                ? requireNonNull(edge.transitions().guarded())
                : edge.transitions().ownerOf(operation);
        return end == End.SOURCE ? enabled.source() : enabled.target();
    }
}
