package dev.detent.internal.verify.coverage;

import dev.detent.internal.verify.search.RunSearch;
import dev.detent.internal.verify.search.RunSearch.Arc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * Covers the open targets with few runs. Finding the fewest runs is NP-hard, so the planner is greedy: each run first
 * goes to the furthest open target, and then to the nearest open target for as long as there is one.
 */
final class TransitionTourPlanner {
    /**
     * The number of search nodes within which a run looks for its next target, and for which the search continues after
     * it has found the last target.
     */
    private static final int HORIZON = 500;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record CoveringArc(Arc arc, int[] targets) {}

    private final RunSearch search;
    private final CoverageTargets targets;
    private final BitSet open;
    private final List<List<CoveringArc>> arcsByNode = new ArrayList<>();

    TransitionTourPlanner(RunSearch search, CoverageTargets goals) {
        this.search = search;
        this.targets = goals;
        open = goals.open();
    }

    /** Returns the planned runs. There is at least one if an instance can start. */
    List<List<Arc>> find() {
        List<CoveringArc> firstCovering = explore();
        List<List<Arc>> tours = new ArrayList<>();
        for (int i = firstCovering.size() - 1; i >= 0; i--) {
            if (takesOpenTarget(firstCovering.get(i))) {
                List<Arc> tour = new ArrayList<>();
                for (List<Arc> more = search.runTo(firstCovering.get(i).arc());
                        !more.isEmpty();
                        more = pathToNearestTarget(tour.get(tour.size() - 1).to())) {
                    tour.addAll(more);
                    more.forEach(
                            arc -> IntStream.of(targets.takenBy(arc.steps())).forEach(open::clear));
                }
                tours.add(tour);
            }
        }
        return tours.isEmpty()
                ? arcsByNode.get(RunSearch.BEFORE_START).stream()
                        .limit(1)
                        .map(covering -> List.of(covering.arc()))
                        .toList()
                : tours;
    }

    /** Expands the search, and returns the arcs that are the first to reach some target, nearest first. */
    private List<CoveringArc> explore() {
        BitSet unseen = (BitSet) open.clone();
        List<CoveringArc> firstCovering = new ArrayList<>();
        for (int enough = HORIZON; search.hasMore() && (!unseen.isEmpty() || arcsByNode.size() < enough); ) {
            arcsByNode.add(search.expand().stream()
                    .map(arc -> new CoveringArc(arc, targets.takenBy(arc.steps())))
                    .toList());
            for (CoveringArc covering : arcsByNode.get(arcsByNode.size() - 1)) {
                if (IntStream.of(covering.targets()).anyMatch(unseen::get)) {
                    IntStream.of(covering.targets()).forEach(unseen::clear);
                    firstCovering.add(covering);
                    enough = search.nodes() + HORIZON;
                }
            }
        }
        return firstCovering;
    }

    private boolean takesOpenTarget(CoveringArc covering) {
        return IntStream.of(covering.targets()).anyMatch(open::get);
    }

    /**
     * Returns the arcs from a node to the nearest open target, or an empty list if none is found. Among the arcs from
     * one node that take a target, an arc after which the run can continue is preferred.
     */
    private List<Arc> pathToNearestTarget(int from) {
        Map<Integer, Arc> cameBy = new HashMap<>();
        Queue<Integer> pending = new ArrayDeque<>(List.of(from));
        while (!pending.isEmpty() && cameBy.size() < HORIZON) {
            List<CoveringArc> onward = onward(pending.remove());
            Optional<CoveringArc> best = onward.stream()
                    .filter(this::takesOpenTarget)
                    .min(Comparator.comparing(
                            covering -> onward(covering.arc().to()).isEmpty()));
            if (best.isPresent()) {
                List<Arc> path = new ArrayList<>();
                for (Arc arc = best.get().arc(); arc != null; arc = cameBy.get(arc.from())) {
                    path.add(0, arc);
                }
                return path;
            }
            for (CoveringArc covering : onward) {
                if (covering.arc().to() != from
                        && cameBy.putIfAbsent(covering.arc().to(), covering.arc()) == null) {
                    pending.add(covering.arc().to());
                }
            }
        }
        return List.of();
    }

    private List<CoveringArc> onward(int node) {
        return node < arcsByNode.size() ? arcsByNode.get(node) : List.of();
    }
}
