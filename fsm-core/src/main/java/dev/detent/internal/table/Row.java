package dev.detent.internal.table;

import java.util.List;
import java.util.Set;

/**
 * A configuration and its ways out.
 *
 * @param edges by ascending trigger; those of one trigger are tried in this order, and only the last can be unguarded
 */
public record Row(Configuration configuration, boolean accepting, boolean done, Set<String> tags, List<Edge> edges) {
    /** The edges of one trigger, in O(log edges). */
    public List<Edge> edgesOn(int trigger) {
        return edges.subList(firstAtOrAfter(trigger), firstAtOrAfter(trigger + 1));
    }

    /** The events that have edges, ascending. */
    public int[] events() {
        return edges.stream()
                .mapToInt(Edge::trigger)
                .filter(trigger -> trigger != Edge.ALWAYS)
                .distinct()
                .toArray();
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
