package dev.detent.internal.compile.flatten;

import dev.detent.internal.definition.Nesting;
import dev.detent.internal.table.Configuration;
import dev.detent.internal.table.StateHierarchy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lists every configuration that the nesting allows, whether or not a run reaches it. An instance that an older version
 * stored may be in any of them.
 */
final class LegalConfigurations {
    private static final int MAX_CONFIGURATIONS = 5_000;

    private static final class TooManyException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final StateHierarchy tree;

    private LegalConfigurations(StateHierarchy tree) {
        this.tree = tree;
    }

    /** Returns the legal configurations, or an empty list if there are more than {@code MAX_CONFIGURATIONS}. */
    static List<Configuration> of(StateHierarchy tree, LiveHistory live) {
        LegalConfigurations legal = new LegalConfigurations(tree);
        List<Configuration.HistoryValue> every = tree.historyStates().values().stream()
                .flatMap(List::stream)
                .sorted()
                .map(history -> new Configuration.HistoryValue(history, List.of()))
                .toList();
        List<Configuration> all = new ArrayList<>();
        try {
            for (List<Integer> leaves : legal.leavesWithin(StateHierarchy.ROOT)) {
                product(live.trim(new Configuration(leaves, every)).history().stream()
                                .map(value -> legal.historyValues(value.historyState())))
                        .forEach(history -> all.add(new Configuration(leaves, history)));
                requireWithinLimit(all.size());
            }
            return all;
        } catch (TooManyException e) {
            return List.of();
        }
    }

    private List<List<Integer>> leavesWithin(int state) {
        if (state != StateHierarchy.ROOT && tree.isLeaf(state)) {
            return List.of(List.of(state));
        }
        Stream<List<List<Integer>>> children = tree.substates(state).mapToObj(this::leavesWithin);
        List<List<Integer>> all = tree.isParallel(state)
                ? product(children)
                : children.flatMap(List::stream).limit(MAX_CONFIGURATIONS + 1).toList();
        requireWithinLimit(all.size());
        return all;
    }

    /**
     * Returns the values that a history state can have. The first is an empty list, for a history state with no value.
     */
    private List<List<Configuration.HistoryValue>> historyValues(int history) {
        int parent = tree.parent(history);
        Stream<List<Integer>> values = leavesWithin(parent).stream()
                .map(leaves -> tree.kind(history) == Nesting.Kind.DEEP_HISTORY
                        ? leaves
                        : tree.active(leaves).stream()
                                .filter(state -> tree.parent(state) == parent)
                                .toList());
        return Stream.concat(
                        Stream.of(List.<Configuration.HistoryValue>of()),
                        values.distinct().map(states -> List.of(new Configuration.HistoryValue(history, states))))
                .toList();
    }

    /** Returns every concatenation of one list from each factor. */
    private static <T> List<List<T>> product(Stream<List<List<T>>> factors) {
        return factors.reduce(List.of(List.of()), (heads, tails) -> {
            requireWithinLimit((long) heads.size() * tails.size());
            return heads.stream()
                    .flatMap(head -> tails.stream()
                            .map(tail ->
                                    Stream.concat(head.stream(), tail.stream()).toList()))
                    .toList();
        });
    }

    private static void requireWithinLimit(long count) {
        if (count > MAX_CONFIGURATIONS) {
            throw new TooManyException();
        }
    }
}
