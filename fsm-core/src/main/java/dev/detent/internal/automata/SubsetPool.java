package dev.detent.internal.automata;

import java.util.Arrays;

/**
 * Numbers sets of states in the order they are first seen.
 *
 * <p>The sets are stored one after another in one list, and found through an open-addressed hash table. The hash
 * ignores order, and a stored set is compared with the set being looked up by testing whether the latter contains each
 * stored member. Nothing needs sorting, and finding a known set allocates nothing: a look-up takes time linear in the
 * size of the set.
 */
final class SubsetPool {
    private static final int EMPTY = 0;

    private final IntList members = new IntList();
    private final IntList first = new IntList();
    private final IntList hashes = new IntList();

    /**
     * The hash table. Each slot contains a subset's number plus one, or {@code EMPTY}. The length is a power of two,
     * and at most half of the slots are in use.
     */
    private int[] slots = new int[64];

    SubsetPool() {
        first.add(0);
    }

    int size() {
        return hashes.size();
    }

    int first(int subset) {
        return first.get(subset);
    }

    int end(int subset) {
        return first.get(subset + 1);
    }

    int member(int index) {
        return members.get(index);
    }

    int[] sortedMembers(int subset) {
        int[] sorted = members.copyOfRange(first(subset), end(subset));
        Arrays.sort(sorted);
        return sorted;
    }

    /** Returns the number of the set. A set that has not been seen before is copied into the pool. */
    int intern(StateSet set) {
        int hash = hash(set);
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (; slots[slot] != EMPTY; slot = (slot + 1) & mask) {
            int subset = slots[slot] - 1;
            if (hashes.get(subset) == hash && matches(subset, set)) {
                return subset;
            }
        }
        append(set, hash);
        slots[slot] = size();
        if (size() > slots.length / 2) {
            grow();
        }
        return size() - 1;
    }

    private boolean matches(int subset, StateSet set) {
        for (int index = first(subset); index < end(subset); index++) {
            if (!set.contains(member(index))) {
                return false;
            }
        }
        return end(subset) - first(subset) == set.size();
    }

    private void append(StateSet set, int hash) {
        set.appendTo(members);
        first.add(members.size());
        hashes.add(hash);
    }

    private void grow() {
        slots = new int[2 * slots.length];
        int mask = slots.length - 1;
        for (int subset = 0; subset < size(); subset++) {
            int slot = hashes.get(subset) & mask;
            while (slots[slot] != EMPTY) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = subset + 1;
        }
    }

    /**
     * Returns a hash that is a sum over the members, so that their order does not matter. Each member is scrambled
     * first, or all sets with the same total would collide.
     */
    private static int hash(StateSet set) {
        long sum = 0;
        for (int index = 0; index < set.size(); index++) {
            long term = (set.get(index) + 1L) * 0x9E3779B97F4A7C15L;
            sum += (term ^ (term >>> 32)) * 0xBF58476D1CE4E5B9L;
        }
        return (int) (sum >>> 32);
    }
}
