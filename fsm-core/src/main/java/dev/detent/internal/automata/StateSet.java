package dev.detent.internal.automata;

import java.util.Arrays;

/**
 * A set of states that adds, tests and clears in O(1): the sparse set of Briggs and Torczon (1993).
 *
 * <p>Members keep the order they were added in, so a loop over a set that grows under it is a breadth-first search.
 */
final class StateSet {
    private final int[] members;

    /** Where a state is in {@code members}. Entries go stale, so one counts only if {@code members} agrees. */
    private final int[] indexOf;

    private int size;

    StateSet(int states) {
        members = new int[states];
        indexOf = new int[states];
    }

    int size() {
        return size;
    }

    int get(int index) {
        return members[index];
    }

    boolean contains(int state) {
        int index = indexOf[state];
        return index < size && members[index] == state;
    }

    void add(int state) {
        if (!contains(state)) {
            indexOf[state] = size;
            members[size++] = state;
        }
    }

    void clear() {
        size = 0;
    }

    int[] toSortedArray() {
        int[] sorted = Arrays.copyOf(members, size);
        Arrays.sort(sorted);
        return sorted;
    }
}
