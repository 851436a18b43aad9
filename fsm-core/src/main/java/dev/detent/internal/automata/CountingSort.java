package dev.detent.internal.automata;

import java.util.Arrays;

/** Groups items by a small int key, in O(items + keys). */
final class CountingSort {
    private CountingSort() {}

    /**
     * Returns, for each key, the index at which its items begin once the items are sorted by key. An extra entry at the
     * end contains the number of items.
     */
    static int[] starts(int[] keyOf, int keys) {
        int[] starts = new int[keys + 1];
        for (int key : keyOf) {
            starts[key + 1]++;
        }
        for (int key = 0; key < keys; key++) {
            starts[key + 1] += starts[key];
        }
        return starts;
    }

    /** Returns the items, as indices into {@code keyOf}, sorted by key and then by index. */
    static int[] order(int[] keyOf, int[] starts) {
        int[] free = Arrays.copyOf(starts, starts.length);
        int[] order = new int[keyOf.length];
        for (int item = 0; item < keyOf.length; item++) {
            order[free[keyOf[item]]++] = item;
        }
        return order;
    }
}
