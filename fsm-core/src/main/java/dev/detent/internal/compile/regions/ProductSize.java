package dev.detent.internal.compile.regions;

import static java.util.Objects.requireNonNull;

import dev.detent.Limit;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.ActiveStateSubstitution;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.StateHierarchy;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Estimates how many configurations a chart has, without listing them. */
public final class ProductSize {
    // Flattening charges at least this much work for a row of many regions, and for each guard of an edge.
    private static final int WORK_PER_ROW = 200;
    private static final int WORK_PER_GUARD = 5;

    private ProductSize() {}

    /** Returns the number of combinations of leaves that the nesting allows within a state. */
    static double atMost(StateHierarchy tree, int state) {
        DoubleStream children = tree.substates(state).mapToDouble(child -> atMost(tree, child));
        return tree.isParallel(state) ? children.reduce(1, (one, other) -> one * other) : Math.max(1, children.sum());
    }

    /**
     * Returns false if listing the configurations is so unlikely to stay within the limits that it is not worth a try.
     */
    public static boolean mayFit(Chart chart, Limits limits) {
        double work = limits.get(Limit.WORK);
        int guards = independentGuards(chart);
        return configurations(chart) <= Math.min(limits.get(Limit.STATES), work / WORK_PER_ROW)
                && Math.pow(2, guards) <= Math.min(limits.get(Limit.TRANSITIONS), work / (1 + WORK_PER_GUARD * guards));
    }

    /**
     * Returns the most guards on one trigger that regions ask at once, and that have no field or Java guard in common.
     * Their answers come in every combination.
     */
    private static int independentGuards(Chart chart) {
        StateHierarchy tree = chart.hierarchy();
        Map<List<Integer>, Set<Object>> asked = new HashMap<>();
        Map<List<Integer>, Integer> counts = new HashMap<>();
        for (ResolvedTransition resolved : chart.transitions()) {
            int source = resolved.sources().isEmpty()
                    ? StateHierarchy.ROOT
                    : resolved.sources().get(0);
            int region = source == StateHierarchy.ROOT
                            || !tree.initial(tree.parent(source)).contains(source)
                    ? source
                    : tree.parent(source);
            if (region != StateHierarchy.ROOT && tree.isParallel(tree.parent(region))) {
                resolved.labels().forEach((trigger, label) -> {
                    List<Integer> key = List.of(tree.parent(region), trigger);
                    Set<Object> own = label.guards().stream()
                            .flatMap(guard -> guard.expression().leaves().stream())
                            .filter(leaf -> leaf instanceof Expr.JavaGuard || leaf instanceof Expr.Read)
                            .collect(Collectors.toCollection(HashSet::new));
                    Set<Object> known = asked.computeIfAbsent(key, fresh -> new HashSet<>());
                    if (!own.isEmpty() && own.add(region) && Collections.disjoint(known, own)) {
                        known.addAll(own);
                        counts.merge(key, 1, Integer::sum);
                    }
                });
            }
        }
        return counts.values().stream().max(Integer::compare).orElse(0);
    }

    /**
     * Returns a low estimate, which counts only the moves that a state makes on triggers of its own. Regions make such
     * moves in every combination.
     */
    private static double configurations(Chart chart) {

        StateHierarchy tree = chart.hierarchy();
        Map<Integer, IntSummaryStatistics> sourcesByTrigger = new HashMap<>();
        chart.transitions()
                .forEach(resolved -> resolved.triggers()
                        .forEach(
                                trigger -> resolved.sources()
                                        .forEach(sourcesByTrigger.computeIfAbsent(
                                                trigger, key -> new IntSummaryStatistics())::accept)));
        BitSet entered = new BitSet();
        for (ResolvedTransition resolved : chart.transitions()) {
            int parent = resolved.targets().isEmpty()
                    ? StateHierarchy.ROOT
                    : tree.parent(resolved.targets().get(0));
            resolved.labels().forEach((trigger, label) -> {
                IntSummaryStatistics sources = requireNonNull(sourcesByTrigger.get(trigger));
                if (trigger >= 0
                        && parent != StateHierarchy.ROOT
                        && tree.contains(parent, sources.getMin())
                        && tree.contains(parent, sources.getMax())
                        && label.guards().stream()
                                .allMatch(guard -> ActiveStateSubstitution.statesIn(guard.expression())
                                        .isEmpty())) {
                    entered.set(resolved.targets().get(0));
                }
            });
        }
        return atLeast(tree, StateHierarchy.ROOT, entered);
    }

    private static double atLeast(StateHierarchy tree, int state, BitSet entered) {
        DoubleStream children = tree.substates(state).mapToDouble(child -> atLeast(tree, child, entered));
        if (tree.isParallel(state)) {
            return children.reduce(1, (one, other) -> one * other);
        }
        long own = tree.substates(state)
                .filter(child -> entered.get(child) || tree.initial(state).contains(child))
                .count();
        return Math.max(Math.max(1.0, (double) own), children.max().orElse(1));
    }
}
