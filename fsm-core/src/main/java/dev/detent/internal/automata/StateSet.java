package dev.detent.internal.automata;

import java.util.Arrays;

/**
 * A set of states with O(1) insertion, membership test and clearing.
 *
 * <p>Members keep their insertion order, so a loop that adds states to the set while iterating over it is a
 * breadth-first search.
 */
final class StateSet {
    private final int[] members;

    /**
     * The round in which each state was last added. Clearing the set starts a new round. The round number is a long so
     * that it never overflows.
     */
    private final long[] addedIn;

    private long round = 1;
    private int size;

    StateSet(int states) {
        members = new int[states];
        addedIn = new long[states];
    }

    int size() {
        return size;
    }

    int get(int index) {
        return members[index];
    }

    boolean contains(int state) {
        return addedIn[state] == round;
    }

    void add(int state) {
        if (!contains(state)) {
            addedIn[state] = round;
            members[size++] = state;
        }
    }

    void clear() {
        round++;
        size = 0;
    }

    void appendTo(IntList list) {
        list.addAll(members, size);
    }

    int[] toSortedArray() {
        int[] sorted = Arrays.copyOf(members, size);
        Arrays.sort(sorted);
        return sorted;
    }
}
