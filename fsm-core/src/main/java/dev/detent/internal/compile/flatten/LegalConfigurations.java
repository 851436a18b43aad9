package dev.detent.internal.compile.flatten;

import dev.detent.Limit;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.syntax.TooLargeException;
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
    private final StateHierarchy tree;
    private final Limits limits;

    private LegalConfigurations(StateHierarchy tree, Limits limits) {
        this.tree = tree;
        this.limits = limits;
    }

    /** Returns the legal configurations, or throws {@link TooLargeException} if a table cannot have so many rows. */
    static List<Configuration> of(StateHierarchy tree, LiveHistory live, Limits limits) {
        LegalConfigurations legal = new LegalConfigurations(tree, limits);

        List<Configuration.HistoryValue> every = tree.historyStates().values().stream()
                .flatMap(List::stream)
                .sorted()
                .map(history -> new Configuration.HistoryValue(history, List.of()))
                .toList();
        List<Configuration> all = new ArrayList<>();
        for (List<Integer> leaves : legal.leavesWithin(StateHierarchy.ROOT)) {
            legal.product(live.trim(new Configuration(leaves, every)).history().stream()
                            .map(value -> legal.historyValues(value.historyState())))
                    .forEach(history -> all.add(new Configuration(leaves, history)));
            legal.requireWithinLimit(all.size());
        }
        return all;
    }

    private List<List<Integer>> leavesWithin(int state) {
        if (state != StateHierarchy.ROOT && tree.isLeaf(state)) {
            return List.of(List.of(state));
        }
        Stream<List<List<Integer>>> children = tree.substates(state).mapToObj(this::leavesWithin);
        List<List<Integer>> all = tree.isParallel(state)
                ? product(children)
                : children.flatMap(List::stream)
                        .limit(limits.get(Limit.TABLE_ROWS) + 1L)
                        .toList();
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
    private <T> List<List<T>> product(Stream<List<List<T>>> factors) {
        return factors.reduce(List.of(List.of()), (heads, tails) -> {
            requireWithinLimit((long) heads.size() * tails.size());
            return heads.stream()
                    .flatMap(head -> tails.stream()
                            .map(tail ->
                                    Stream.concat(head.stream(), tail.stream()).toList()))
                    .toList();
        });
    }

    @SuppressWarnings("OrphanedFormatString") // TooLargeException puts the limit's value in.
    private void requireWithinLimit(long count) {
        if (count > limits.get(Limit.TABLE_ROWS)) {
            throw new TooLargeException(Limit.TABLE_ROWS, limits, "the nesting allows more than %,d configurations");
        }
    }
}
