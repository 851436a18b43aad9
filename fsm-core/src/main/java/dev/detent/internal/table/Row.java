package dev.detent.internal.table;

import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * One row of a table: a configuration and its outgoing edges.
 *
 * @param accepting whether a run may end in this row
 * @param done whether an instance in this row has finished
 * @param defers the events that are deferred if no edge takes them
 * @param edges the edges, in ascending order of trigger. Among the edges of one trigger, the first whose guards are all
 *     true is taken, and only the last can be unguarded. An edge with several guards comes before an edge that has all
 *     of those guards but the last
 * @param partial whether some edges were left out, in a table of only some runs. No run can be called stuck if it may
 *     get here
 */
public record Row(
        Configuration configuration,
        boolean accepting,
        boolean done,
        Set<String> tags,
        Set<Integer> defers,
        List<Edge> edges,
        boolean partial) {
    public Row withEdges(List<Edge> others) {
        return new Row(configuration, accepting, done, tags, defers, others, partial);
    }

    /** Returns the edges of one trigger, in O(log edges) time. */
    public List<Edge> edgesOn(int trigger) {
        return edges.subList(firstAtOrAfter(trigger), firstAtOrAfter(trigger + 1));
    }

    /** Returns the events and internal triggers that have edges, in ascending order. */
    public int[] triggers() {
        int[] triggers = new int[edges.size()];
        int count = 0;
        int last = Edge.ALWAYS;
        for (Edge edge : edges) {
            if (edge.trigger() > last) {
                last = edge.trigger();
                triggers[count++] = last;
            }
        }
        return Arrays.copyOf(triggers, count);
    }

    /** Returns whether the trigger has an unguarded edge, so that some edge is taken whatever the guards return. */
    public boolean hasUnguardedEdgeFor(int trigger) {
        List<Edge> candidates = edgesOn(trigger);
        return !candidates.isEmpty()
                && !candidates.get(candidates.size() - 1).label().isGuarded();
    }

    /** Returns the guards that have all been false when no edge of the trigger is taken, in the order of evaluation. */
    public List<Condition> refusingGuards(int trigger) {
        return edgesOn(trigger).stream()
                .map(edge -> edge.label().guards())
                .filter(guards -> guards.size() == 1)
                .map(guards -> guards.get(0))
                .toList();
    }

    /** Returns whether this row has no unguarded {@code always} edge, which would keep a step from ending here. */
    public boolean canRest() {
        return !hasUnguardedEdgeFor(Edge.ALWAYS);
    }

    /**
     * Returns the edges that a run can take. A row with an unguarded {@code always} edge is left before any other
     * trigger arrives, so only its {@code always} edges are returned.
     */
    public List<Edge> enabledEdges() {
        return canRest() ? edges : edgesOn(Edge.ALWAYS);
    }

    /**
     * Returns whether this row has no edges. Nothing more can happen in such a row, so its state is the result of the
     * run.
     */
    public boolean hasNoEdges() {
        return edges.isEmpty();
    }

    private int firstAtOrAfter(int trigger) {
        int low = 0;
        int high = edges.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (edges.get(middle).trigger() < trigger) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
