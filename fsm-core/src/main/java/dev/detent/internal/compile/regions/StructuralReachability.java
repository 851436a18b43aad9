package dev.detent.internal.compile.regions;

import dev.detent.internal.compile.resolve.CandidateTransitions;
import dev.detent.internal.compile.resolve.Chart;
import dev.detent.internal.compile.resolve.ResolvedTransition;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.EntrySet;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.StateHierarchy;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the states that a run may reach, from the transitions alone. Every guard may be true and every region may be
 * anywhere, so a state that is not found is certain to be unreachable. Each transition is followed once from each
 * source.
 */
public final class StructuralReachability {
    private record Join(ResolvedTransition transition, int source) {}

    private final CandidateTransitions candidates;
    private final Chart chart;
    private final StateHierarchy tree;
    private final BitSet reached = new BitSet();
    private final Deque<Integer> pending = new ArrayDeque<>();

    /** The {@code done} transitions of reached states that are not yet known to complete. */
    private final Set<Join> joins = new LinkedHashSet<>();

    private StructuralReachability(CandidateTransitions candidates) {
        this.candidates = candidates;
        chart = candidates.chart();
        tree = chart.hierarchy();
    }

    public static BitSet of(CandidateTransitions candidates) {
        StructuralReachability search = new StructuralReachability(candidates);
        search.enter(StateHierarchy.ROOT, search.tree.start());
        return search.search();
    }

    /** Returns whether a run may enter a state again after it has left the state. */
    static boolean mayEnterAgain(CandidateTransitions candidates, int state) {
        StructuralReachability search = new StructuralReachability(candidates);
        StateHierarchy tree = search.tree;
        for (ResolvedTransition resolved : search.chart.transitions()) {
            resolved.sources().stream()
                    .filter(source ->
                            tree.areOnOneBranch(source, state) || tree.isParallel(tree.commonAncestor(source, state)))
                    .filter(source -> !resolved.targets().isEmpty()
                            && tree.contains(
                                    tree.domain(
                                            source,
                                            resolved.targets(),
                                            resolved.declared().internal()),
                                    state))
                    .forEach(source -> search.take(resolved, source));
        }
        return search.search().get(state);
    }

    private BitSet search() {

        candidates.fromAny().values().stream()
                .flatMap(List::stream)
                .forEach(resolved -> enter(StateHierarchy.ROOT, resolved.targets()));
        while (!pending.isEmpty()) {
            while (!pending.isEmpty()) {
                leave(pending.remove());
            }
            for (Join join : List.copyOf(joins)) {
                if (tree.isComplete(join.source(), reached::get)) {
                    joins.remove(join);
                    take(join.transition(), join.source());
                }
            }
        }
        return reached;
    }

    private void leave(int state) {
        // Shallow history enters a remembered child by its default, however the child was first entered.
        if (!tree.histories(tree.parent(state)).isEmpty() && !tree.isLeaf(state)) {
            enter(state, List.of());
        }
        candidates
                .named()
                .get(state)
                .forEach((trigger, transitions) -> transitions.forEach(resolved -> {
                    if (chart.schedule().is(InternalTrigger.Kind.COMPLETION, trigger)) {
                        joins.add(new Join(resolved, state));
                    } else {
                        take(resolved, state);
                    }
                }));
    }

    private void take(ResolvedTransition resolved, int source) {
        if (!resolved.targets().isEmpty()) {
            enter(tree.domain(source, resolved.targets(), resolved.declared().internal()), resolved.targets());
        }
    }

    private void enter(int domain, List<Integer> targets) {
        for (int state : new EntrySet(tree, targets, Configuration.of()).enterWithin(domain)) {
            if (!reached.get(state)) {
                reached.set(state);
                pending.add(state);
            }
        }
    }
}
