package dev.detent.internal.table;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is active together, and what is remembered. Each row of a table stands for one.
 *
 * @param states the numbers of the active leaves, ascending
 * @param history by ascending history state; one that remembers nothing, or nothing that matters, is absent
 */
public record Configuration(List<Integer> states, List<HistoryValue> history) {
    /** What one history state stands for. */
    public record HistoryValue(int historyState, List<Integer> states) {}

    /**
     * The numbers are small and close, and a list's own hash would crowd the configurations of many regions together.
     */
    @Override
    public int hashCode() {
        int hash = history.hashCode();
        for (int state : states) {
            hash = Integer.rotateLeft((hash + state) * 0x9E3779B9, 13);
        }
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Configuration configuration
                && states.equals(configuration.states)
                && history.equals(configuration.history);
    }

    public static Configuration of(int... states) {
        return new Configuration(IntStream.of(states).boxed().toList(), List.of());
    }

    public int first() {
        return states.get(0);
    }

    public boolean isSingle() {
        return states.size() == 1;
    }

    public Optional<List<Integer>> historyValueOf(int historyState) {
        return history.stream()
                .filter(memory -> memory.historyState() == historyState)
                .findFirst()
                .map(HistoryValue::states);
    }

    /** The same states, with only some of the history. */
    public Configuration keeping(IntPredicate historyStates) {
        return history.isEmpty()
                ? this
                : new Configuration(
                        states,
                        history.stream()
                                .filter(memory -> historyStates.test(memory.historyState()))
                                .toList());
    }

    /** With other leaves in place of some, active or remembered. Each must be a sibling of the one it replaces. */
    public Configuration renamed(UnaryOperator<Integer> names) {
        return new Configuration(
                states.stream().map(names).toList(),
                history.stream()
                        .map(memory -> new HistoryValue(
                                memory.historyState(),
                                memory.states().stream().map(names).toList()))
                        .toList());
    }
}
