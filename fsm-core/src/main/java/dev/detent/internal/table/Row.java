package dev.detent.internal.table;

import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * A configuration and its ways out.
 *
 * @param defers the events that it holds back if no edge takes them
 * @param edges by ascending trigger. Of those of one trigger, the first whose guards all hold is taken, and only the
 *     last can be unguarded. An edge with several guards comes before one that has all of them but the last
 */
public record Row(
        Configuration configuration,
        boolean accepting,
        boolean done,
        Set<String> tags,
        Set<Integer> defers,
        List<Edge> edges) {
    /** The edges of one trigger, in O(log edges). */
    public List<Edge> edgesOn(int trigger) {
        return edges.subList(firstAtOrAfter(trigger), firstAtOrAfter(trigger + 1));
    }

    /** The events and signals that have edges, ascending. */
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

    /** Whether the trigger is taken whatever the guards say. */
    public boolean alwaysTakes(int trigger) {
        List<Edge> candidates = edgesOn(trigger);
        return !candidates.isEmpty()
                && !candidates.get(candidates.size() - 1).label().isGuarded();
    }

    /** Whether a step can end here. */
    public boolean canRest() {
        return !alwaysTakes(Edge.ALWAYS);
    }

    /** The edges that a run can take: a row with an unguarded {@code always} is left before anything else comes. */
    public List<Edge> enabledEdges() {
        return canRest() ? edges : edgesOn(Edge.ALWAYS);
    }

    /** Whether nothing more can happen here, so that the state itself is the run's result. */
    public boolean isEnd() {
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
