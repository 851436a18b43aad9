package dev.detent.internal.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers arrays of ints by their contents, in the order they are first seen. Looking up a known array allocates
 * nothing.
 */
final class IntArrayInterner {
    private final List<int[]> arrays = new ArrayList<>();

    /**
     * An open-addressed hash table. Each slot contains an array's number plus one, or 0 if the slot is empty. The
     * length is a power of two, and at most half of the slots are in use.
     */
    private int[] slots = new int[256];

    int size() {
        return arrays.size();
    }

    /** Returns the array with this number. The array is shared and must not be changed. */
    int[] get(int number) {
        return arrays.get(number);
    }

    /**
     * Returns the number of the array made of the first {@code length} values. The values are copied if that array has
     * not been seen before.
     */
    int intern(int[] values, int length) {
        int slot = find(values, length);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        arrays.add(Arrays.copyOf(values, length));
        slots[slot] = size();
        if (size() > slots.length / 2) {
            slots = new int[2 * slots.length];
            for (int number = 0; number < size(); number++) {
                slots[find(get(number), get(number).length)] = number + 1;
            }
        }
        return size() - 1;
    }

    private int find(int[] values, int length) {
        int hash = 0;
        for (int index = 0; index < length; index++) {
            hash = (hash + values[index] + 1) * 0x9E3779B9;
            hash ^= hash >>> 15;
        }
        int mask = slots.length - 1;
        int slot = hash & mask;
        while (slots[slot] != 0) {
            int[] known = get(slots[slot] - 1);
            if (Arrays.equals(known, 0, known.length, values, 0, length)) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
