package dev.detent.internal.verify.proof;

import dev.detent.internal.table.Edge;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.verify.search.ChoiceEnumerator;
import dev.detent.internal.verify.search.GoalMonitor;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.ToLongBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Bounds the time for which timers let an instance stay away from a goal, whatever events come. While one timer runs,
 * at most its delay passes. So the bound of a node is the least, over its running timers, of the delay plus the
 * greatest bound among the nodes in which that timer can have ended.
 */
public final class LongestWait {
    private static final long UNBOUNDED = Long.MAX_VALUE / 2;

    private final ControlGraph graph;
    private final GoalMonitor goal;
    private final Schedule schedule;
    private final List<List<Integer>> predecessors;
    private final long[] bounds;

    private LongestWait(ControlGraph graph, GoalMonitor goal) {
        this.graph = graph;
        this.goal = goal;
        schedule = graph.table().schedule();
        predecessors = graph.predecessors();
        bounds = new long[graph.size()];
        Arrays.fill(bounds, UNBOUNDED);
    }

    /** Returns whether the goal is always reached within the time. False means only that it is not known. */
    public static boolean isAtMost(Duration time, ControlGraph graph, GoalMonitor goal, ChoiceEnumerator budget) {
        if (!graph.isComplete() || graph.mayLoop()) {
            return false;
        }
        LongestWait wait = new LongestWait(graph, goal);
        boolean isLowered = true;
        while (isLowered && !budget.isSpent()) {
            isLowered = wait.lowerBounds(budget);
        }
        return wait.openNodes().allMatch(node -> wait.bounds[node] <= time.toMillis());
    }

    private IntStream openNodes() {
        return IntStream.range(0, graph.size())
                .filter(node -> graph.isAtRest(node)
                        && goal.isOpen(
                                graph.state(node).monitorState(),
                                graph.state(node).row()));
    }

    private boolean isMet(int node) {
        return graph.isAtRest(node)
                && goal.isMet(
                        graph.state(node).monitorState(), graph.state(node).row());
    }

    private boolean lowerBounds(ChoiceEnumerator budget) {
        long[] before = bounds.clone();
        long[] atNextRest = greatest(
                (arc, own) -> graph.isAtRest(arc.from())
                        ? 0
                        : isMet(arc.to()) ? 0 : graph.isAtRest(arc.to()) ? before[arc.to()] : own[arc.to()],
                budget);
        Map<Integer, List<Integer>> nodesByTimer = new TreeMap<>();
        openNodes()
                .forEach(node -> runningTimers(node)
                        .forEach(timer -> nodesByTimer
                                .computeIfAbsent(timer, absent -> new ArrayList<>())
                                .add(node)));
        boolean mayFailLater =
                graph.arcs().anyMatch(arc -> arc.from() != 0 && !graph.isAtRest(arc.from()) && graph.mayFail(arc));
        nodesByTimer.forEach((timer, nodes) -> {
            long[] afterEnd = greatest(
                    (arc, own) -> {
                        // A timer whose step fails stays due for ever.
                        if (isFiring(arc) && (mayFailLater || graph.mayFail(arc))) {
                            return UNBOUNDED;
                        }
                        return isMet(arc.to())
                                ? 0
                                : !ends(arc, timer)
                                        ? own[arc.to()]
                                        : graph.isAtRest(arc.to()) ? before[arc.to()] : atNextRest[arc.to()];
                    },
                    budget);
            nodes.stream()
                    .filter(node -> !budget.isSpent())
                    .forEach(node -> bounds[node] =
                            Math.min(bounds[node], schedule.timer(timer).constantMillis() + afterEnd[node]));
        });
        return !Arrays.equals(before, bounds);
    }

    private Stream<Integer> runningTimers(int node) {
        ProofState state = graph.state(node);
        return graph.table().active(state.row()).stream()
                .flatMap(active -> schedule.of(active).timers().stream())
                .filter(timer -> !state.spentTriggers().contains(timer)
                        && schedule.timer(timer).constantMillis() > 0);
    }

    private boolean isFiring(ControlGraph.Arc arc) {
        return graph.isAtRest(arc.from())
                && !arc.choices().isEmpty()
                && schedule.is(InternalTrigger.Kind.TIMER, arc.choices().get(0).trigger());
    }

    private boolean ends(ControlGraph.Arc arc, int timer) {
        Edge edge = arc.edge();
        return (isFiring(arc) && arc.choices().get(0).trigger() == timer)
                || (edge != null
                        && edge.label()
                                .operations(Operation.Kind.STOP)
                                .anyMatch(stop -> stop.subject()
                                        == schedule.internalTrigger(timer).state()));
    }

    /** Returns the least values of the nodes in which none is below the value of any of its arcs. */
    private long[] greatest(ToLongBiFunction<ControlGraph.Arc, long[]> valueOf, ChoiceEnumerator budget) {
        long[] values = new long[graph.size()];
        Queue<Integer> pending =
                IntStream.range(0, graph.size()).boxed().collect(Collectors.toCollection(ArrayDeque::new));
        while (!pending.isEmpty() && !budget.isSpent()) {
            int node = pending.remove();
            budget.spend();
            long value = graph.arcsFrom(node).stream()
                    .filter(arc -> arc.to() != ControlGraph.REFUSED)
                    .mapToLong(arc -> valueOf.applyAsLong(arc, values))
                    .max()
                    .orElse(0);
            if (value > values[node]) {
                values[node] = value;
                pending.addAll(predecessors.get(node));
            }
        }
        return values;
    }
}
