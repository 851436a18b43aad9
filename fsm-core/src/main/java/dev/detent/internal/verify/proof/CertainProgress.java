package dev.detent.internal.verify.proof;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.JavaQueries;
import dev.detent.internal.table.ChildrenPlan;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.EnabledTransition;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Row;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateSchedule;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.verify.search.GoalMonitor;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proves that a goal stays within reach whatever the data is. This is a game on the {@link ControlGraph}: the callers,
 * the tasks and Java choose what they can choose, and the data decides all else against them.
 */
public final class CertainProgress {
    private final ControlGraph graph;
    private final GoalMonitor goal;
    private final Schedule schedule;

    /** The nodes from which the goal is certain to be within reach. */
    private final BitSet winning = new BitSet();

    private CertainProgress(ControlGraph graph, GoalMonitor goal) {
        this.graph = graph;
        this.goal = goal;
        schedule = graph.table().schedule();
    }

    /**
     * Returns whether every instance that has the goal ahead of it can reach it. False means only that it is not known.
     */
    public static boolean isProven(ControlGraph graph, GoalMonitor goal) {
        return graph.isComplete() && new CertainProgress(graph, goal).solve();
    }

    private boolean solve() {
        List<List<Integer>> predecessors = graph.predecessors();
        Set<Integer> pending = new LinkedHashSet<>();
        IntStream.range(0, graph.size()).forEach(node -> pending.add(graph.size() - 1 - node));
        while (!pending.isEmpty()) {
            int node = pending.iterator().next();
            pending.remove(node);
            if (!winning.get(node)
                    && movesFrom(node)
                            .anyMatch(move -> !move.isEmpty() && move.stream().allMatch(this::wins))) {
                winning.set(node);
                pending.addAll(predecessors.get(node));
            }
        }
        return IntStream.range(0, graph.size())
                .noneMatch(node -> graph.isAtRest(node)
                        && !winning.get(node)
                        && goal.isOpen(
                                graph.state(node).monitorState(),
                                graph.state(node).row()));
    }

    private boolean wins(ControlGraph.Arc arc) {
        return arc.to() != ControlGraph.REFUSED
                && (winning.get(arc.to())
                        || (graph.isAtRest(arc.to())
                                && goal.isMet(
                                        graph.state(arc.to()).monitorState(),
                                        graph.state(arc.to()).row())))
                && !graph.mayFail(arc);
    }

    /** Returns the moves at a node. A move is a set of arcs, any of which may be the one that is taken. */
    private Stream<List<ControlGraph.Arc>> movesFrom(int node) {
        List<ControlGraph.Arc> arcs = graph.arcsFrom(node);
        if (!graph.isAtRest(node)) {
            return split(arcs);
        }
        Map<Integer, List<ControlGraph.Arc>> byInput = arcs.stream()
                .filter(arc -> !arc.choices().isEmpty())
                .collect(Collectors.groupingBy(
                        arc -> inputOf(arc.choices().get(0).trigger())));
        List<ControlGraph.Arc> ofTimers = requireNonNullElse(byInput.remove(Edge.ALWAYS), List.of());
        return Stream.concat(byInput.values().stream().flatMap(this::split), Stream.of(waiting(ofTimers)));
    }

    /** Returns a number that is equal for the triggers among which nobody can choose. */
    private int inputOf(int trigger) {
        if (!schedule.isInternal(trigger)) {
            return trigger;
        }
        StateSchedule own = schedule.of(schedule.internalTrigger(trigger).state());
        if (schedule.is(InternalTrigger.Kind.TIMER, trigger)) {
            return Edge.ALWAYS;
        }
        return own.task() != null
                        && own.task().children() != null
                        && own.task().children().until() != ChildrenDeclaration.ALL
                ? own.done()
                : trigger;
    }

    private Stream<List<ControlGraph.Arc>> split(List<ControlGraph.Arc> arcs) {
        if (arcs.stream().anyMatch(this::mayNotCome)) {
            return Stream.empty();
        }
        boolean isFree = arcs.stream()
                .allMatch(arc -> !graph.triesDeferredEvent(arc)
                        && arc.choices().stream()
                                .allMatch(choice -> choice.isFree() && !isOfChildren(choice.trigger())));
        return isFree ? arcs.stream().map(List::of) : Stream.of(arcs);
    }

    private boolean isOfChildren(int trigger) {
        return schedule.isInternal(trigger)
                && !schedule.is(InternalTrigger.Kind.TIMER, trigger)
                && Optional.ofNullable(
                                schedule.of(schedule.internalTrigger(trigger).state())
                                        .task())
                        .map(TaskPlan::children)
                        .isPresent();
    }

    /** Returns whether the arc is an end of work that the data, or the lack of anything to undo, can rule out. */
    private boolean mayNotCome(ControlGraph.Arc arc) {
        int trigger = graph.isAtRest(arc.from()) ? arc.choices().get(0).trigger() : Edge.ALWAYS;
        if (!schedule.is(InternalTrigger.Kind.TASK_DONE, trigger)
                && !schedule.is(InternalTrigger.Kind.TASK_FAILED, trigger)) {
            return false;
        }
        StateSchedule own = schedule.of(schedule.internalTrigger(trigger).state());
        ChildrenPlan children = requireNonNull(own.task()).children();
        boolean endsEarly = children != null && children.until() != ChildrenDeclaration.ALL;
        return endsEarly
                ? !schedule.isInternal(own.done()) || !schedule.isInternal(own.failed())
                : trigger == own.failed() && !own.task().isJava();
    }

    /** Returns the move of waiting, in which any timer may be the next. It is empty if no timer is certain to fire. */
    private List<ControlGraph.Arc> waiting(List<ControlGraph.Arc> ofTimers) {
        List<ControlGraph.Arc> changing =
                ofTimers.stream().filter(arc -> !onlyRepeats(arc)).toList();
        return changing.stream()
                        .map(arc -> arc.choices().get(0).trigger())
                        .anyMatch(timer -> hasDeadline(timer, ofTimers)
                                && ofTimers.stream()
                                        .noneMatch(arc -> arc.choices().get(0).trigger() == timer && onlyRepeats(arc)))
                ? changing
                : List.of();
    }

    /**
     * Returns whether a timer is certain to be armed. One from data must have a value, and cannot have fired before.
     */
    private boolean hasDeadline(int timer, List<ControlGraph.Arc> ofTimers) {
        Expr deadline = schedule.timer(timer).expression();
        int state = schedule.internalTrigger(timer).state();
        return deadline == null
                || (deadline.reads().stream().noneMatch(read -> read.field().optional())
                        && !deadline.mayGiveNoValue()
                        && ofTimers.stream()
                                .filter(arc -> arc.choices().get(0).trigger() == timer)
                                .allMatch(arc -> arc.edge() != null
                                        && graph.table()
                                                .exitedStates(
                                                        arc.choices().get(0).row(), arc.edge())
                                                .contains(state)));
    }

    /** Returns whether the arc is a round of a timer, such as a reminder, that leaves the instance where it is. */
    private boolean onlyRepeats(ControlGraph.Arc arc) {
        Edge edge = arc.edge();
        Row row = graph.table().row(graph.state(arc.from()).row());
        return schedule.timer(arc.choices().get(0).trigger()).repeats()
                && !graph.mayFail(arc)
                && (edge == null
                        || (edge.transitions().taken().stream().noneMatch(EnabledTransition::hasTarget)
                                && edge.label().raised().isEmpty()
                                && staysAtRest(row, edge)
                                && row.defers().isEmpty()));
    }

    /** Returns whether the {@code always} guards of the row, which were false, are still false after the edge. */
    private static boolean staysAtRest(Row row, Edge edge) {
        Set<Expr> changed = edge.label().operations().stream()
                .flatMap(operation -> operation.assignments().stream())
                .map(Assignment::target)
                .collect(Collectors.toSet());
        return row.edgesOn(Edge.ALWAYS).stream()
                .flatMap(always -> always.label().guards().stream())
                .flatMap(guard -> guard.expression().leaves().stream())
                .noneMatch(leaf -> changed.contains(leaf) || JavaQueries.isQuery(leaf) || leaf instanceof Expr.Now);
    }
}
