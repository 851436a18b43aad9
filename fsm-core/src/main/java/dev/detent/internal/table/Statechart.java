package dev.detent.internal.table;

import java.util.List;
import java.util.Map;

/**
 * The semantics of a chart that has too many configurations for a row each. It works out one microstep at a time, with
 * the same code that makes the edges of a table. The edges that it returns lead to {@link Table#NO_ROW}.
 * Implementations are thread-safe, and are equal if they were compiled from the same workflow.
 */
public interface Statechart {
    /** A microstep, and the configuration that it reaches. */
    record Move(Edge edge, Configuration target) {}

    /** Returns the microstep that enters the initial configuration. */
    Move start();

    /**
     * Returns the candidates that a leaf tries for each trigger, in order. A candidate is an edge with the guard and
     * the effects of one transition as they were written, so it can still call {@code active()}. Leaves that inherit a
     * transition share its edge.
     */
    Map<Integer, List<Edge>> candidatesOf(int leaf);

    /** Returns the microstep that takes the selected candidates, apart from those that lose a conflict. */
    Move take(Configuration from, List<Edge> selected);

    /**
     * Returns whether the candidate, if it is taken alone, does the same whatever the other regions are in, and
     * replaces at most one leaf.
     */
    boolean isLocal(Edge candidate);

    /** Returns the row that a table would have for the configuration, without its edges. */
    Row rowOf(Configuration configuration);

    /** Returns the edges that a table would have for the trigger of a timer. */
    List<Edge> timerEdges(Configuration configuration, int trigger);

    /** Returns the Java guards whose one answer serves several of the trigger's candidates, by name. */
    Map<String, SharedGuard> sharedGuards(Configuration configuration, int trigger);

    /** Returns the configuration without the history values that cannot be read before they are overwritten. */
    Configuration withLiveHistory(Configuration configuration);

    /** Returns the labels of all transitions, and a label with the entry and exit effects of each state. */
    List<Label> labels();

    /** Returns the events that any state defers, each once. */
    List<Integer> deferrableEvents();
}
