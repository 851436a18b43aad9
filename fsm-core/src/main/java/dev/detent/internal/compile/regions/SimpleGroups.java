package dev.detent.internal.compile.regions;

import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Reachability;
import dev.detent.internal.compile.resolve.CandidateTransitions;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.table.Label;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.StateHierarchy;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Recognizes the simple groups of a chart. A simple group is one region of leaves that moves only on events, is never
 * left by a transition of its own, and has no data, timer or task. A guard in it is a single Java guard, which can
 * always be true. Each of its leaves can be reached, and leads on to a final one.
 *
 * <p>Such a region has no mistake of its own, and the rest of the chart can tell only that it takes some events and
 * then completes. The {@linkplain GroupProjection projections} onto the simple groups of one parallel state therefore
 * differ in nothing that a check depends on: if one has no finding, the others have none. The test takes time in
 * proportion to the region's size.
 */
public final class SimpleGroups {
    private final CandidateTransitions candidates;
    private final Chart chart;
    private final StateHierarchy tree;
    private final RegionGroups groups;

    /** Whether a step can fail after an action has run, which is a finding that depends on where the actions are. */
    private final boolean hasFailingOperations;

    public SimpleGroups(CandidateTransitions candidates, RegionGroups groups) {
        this.candidates = candidates;
        this.groups = groups;
        chart = candidates.chart();
        tree = chart.hierarchy();
        hasFailingOperations = Stream.concat(
                        chart.stateActions().stream().flatMap(actions -> actions.all().stream()),
                        chart.transitions().stream()
                                .flatMap(resolved -> resolved.labels().values().stream())
                                .flatMap(label -> label.operations().stream()))
                .anyMatch(Operation::mayFail);
    }

    /** Returns the parallel state that a simple group belongs to, or empty if the group is not simple. */
    public OptionalInt parallelStateOf(int group) {
        List<Integer> regions = groups.regionsOf(group);
        return regions.size() == 1 && !chart.definition().scxml() && isSimple(regions.get(0))
                ? OptionalInt.of(tree.parent(regions.get(0)))
                : OptionalInt.empty();
    }

    private boolean isSimple(int region) {
        if (tree.isLeaf(region)
                || !isPassive(region)
                || !candidates.named().get(region).isEmpty()) {
            return false;
        }
        // The leaves are numbered from zero in the graph.
        int first = region + 1;
        int leaves = tree.end(region) - first;
        Nfa.Builder moves = Nfa.builder();
        moves.addStates(leaves);
        BitSet finals = new BitSet();
        for (int leaf = first; leaf < tree.end(region); leaf++) {
            if (!tree.isLeaf(leaf) || !isPassive(leaf)) {
                return false;
            }
            finals.set(leaf - first, tree.isFinal(leaf));
            for (Map.Entry<Integer, List<ResolvedTransition>> own :
                    candidates.named().get(leaf).entrySet()) {
                if (!isSimpleMove(region, own.getKey(), own.getValue())) {
                    return false;
                }
                moves.epsilon(leaf - first, own.getValue().get(0).targets().get(0) - first);
            }
        }
        BitSet initial = new BitSet();
        initial.set(tree.initial(region).get(0) - first);
        Nfa graph = moves.build();
        return Reachability.forward(graph, initial).cardinality() == leaves
                && Reachability.backward(graph, finals).cardinality() == leaves;
    }

    /** Returns whether a state starts no work, has no effects other than messages, and silences no warning. */
    private boolean isPassive(int state) {
        return tree.kind(state) == Nesting.Kind.PLAIN
                && chart.state(state).allow().isEmpty()
                && !chart.schedule().of(state).hasTimersOrTask()
                && chart.actions(state).all().stream().allMatch(SimpleGroups::isBareMessage);
    }

    /** Returns whether the trigger is an event whose one transition stays in the region and needs no data. */
    private boolean isSimpleMove(int region, int trigger, List<ResolvedTransition> transitions) {
        ResolvedTransition only = transitions.get(0);
        Label label = only.label(trigger);
        return trigger >= 0
                && !chart.schedule().isInternal(trigger)
                && transitions.size() == 1
                && only.targets().size() == 1
                && tree.contains(region, only.targets().get(0))
                && label.guards().stream().allMatch(guard -> guard.expression() instanceof Expr.JavaGuard)
                && Operation.withoutLogs(label.operations()).stream()
                        .allMatch(operation -> isBareMessage(operation)
                                || (operation.kind() == Operation.Kind.DO && !hasFailingOperations));
    }

    private static boolean isBareMessage(Operation operation) {
        return operation.kind() == Operation.Kind.EMIT && operation.payload().isEmpty();
    }
}
