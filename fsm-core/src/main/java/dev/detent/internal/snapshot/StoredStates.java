package dev.detent.internal.snapshot;

import dev.detent.internal.table.StateHierarchy;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * Finds a snapshot's states, by their stored names, among the active states of the row that the snapshot restores to.
 */
public final class StoredStates {
    private final Table table;
    private final int row;
    private final List<Integer> active;
    private final ToIntFunction<String> numbers;

    /**
     * Creates the look-up for one row.
     *
     * @param numbers gives the number of the state that a stored name stands for, or a negative number
     */
    public StoredStates(Table table, int row, ToIntFunction<String> numbers) {
        this.table = table;
        this.row = row;
        this.numbers = numbers;
        active = table.active(row);
    }

    int row() {
        return row;
    }

    /** Returns the active states, each parent before its children. */
    List<Integer> active() {
        return active;
    }

    Optional<Integer> activeState(String name) {
        return Optional.of(table.representativeOf(numbers.applyAsInt(name))).filter(active::contains);
    }

    /** Returns the present name of a state, or the stored name if this version does not have the state. */
    String presentName(String name) {
        int state = numbers.applyAsInt(name);
        return state < 0 ? name : table.states().get(table.representativeOf(state));
    }

    /** Returns the named state if it is active, and otherwise the first active leaf. */
    int ownerOf(String name) {
        return activeState(name).orElseGet(() -> table.row(row).configuration().first());
    }

    /** Returns false if the named state is active in another region than the given state. */
    boolean isOnOneBranch(String name, int state) {
        StateHierarchy hierarchy = table.hierarchy();
        return activeState(name)
                .map(other -> other == state || hierarchy.contains(other, state) || hierarchy.contains(state, other))
                .orElse(true);
    }
}
