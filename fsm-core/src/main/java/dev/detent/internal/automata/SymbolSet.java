package dev.detent.internal.automata;

import java.util.Arrays;
import java.util.List;

/** A set of symbols, stored as ranges, so that all of Unicode takes no more memory than one letter. Immutable. */
public final class SymbolSet {
    /**
     * The set of all symbols. {@link SymbolClasses} restricts each set to the alphabet, so the size of the alphabet
     * need not be known here.
     */
    public static final SymbolSet ALL = new SymbolSet(new int[] {0, Integer.MAX_VALUE});

    /**
     * The start and the exclusive end of each range. The values are strictly ascending, so equal sets have equal
     * arrays.
     */
    private final int[] bounds;

    private SymbolSet(int[] bounds) {
        this.bounds = bounds;
    }

    public static SymbolSet of(int symbol) {
        return range(symbol, symbol);
    }

    /** Returns the set of the symbols from {@code first} to {@code last}, both included. */
    public static SymbolSet range(int first, int last) {
        if (first < 0 || last < first || last == Integer.MAX_VALUE) {
            throw new IllegalArgumentException(first + " to " + last + " is not a range of symbols");
        }
        return new SymbolSet(new int[] {first, last + 1});
    }

    /** Returns the union of the sets, in O(r log r) for a total of r ranges. */
    public static SymbolSet union(List<SymbolSet> sets) {
        int count = 0;
        for (SymbolSet set : sets) {
            count += set.ranges();
        }
        long[] ranges = new long[count];
        for (SymbolSet set : sets) {
            for (int range = 0; range < set.ranges(); range++) {
                ranges[--count] = (long) set.start(range) << Integer.SIZE | set.end(range);
            }
        }
        Arrays.sort(ranges);
        IntList merged = new IntList();
        for (long range : ranges) {
            int start = (int) (range >>> Integer.SIZE);
            if (!merged.isEmpty() && start <= merged.get(merged.size() - 1)) {
                merged.add(Math.max(merged.removeLast(), (int) range));
            } else {
                merged.add(start);
                merged.add((int) range);
            }
        }
        return new SymbolSet(merged.toArray());
    }

    public SymbolSet complement() {
        IntList gaps = new IntList();
        for (int gap = 0; gap <= ranges(); gap++) {
            int start = gap == 0 ? 0 : end(gap - 1);
            int end = gap == ranges() ? Integer.MAX_VALUE : start(gap);
            if (start < end) {
                gaps.add(start);
                gaps.add(end);
            }
        }
        return new SymbolSet(gaps.toArray());
    }

    /** Returns whether the symbol is in this set, in O(log ranges). */
    public boolean contains(int symbol) {
        int found = Arrays.binarySearch(bounds, symbol);
        int lastBoundAtOrBelow = found >= 0 ? found : -found - 2;
        return lastBoundAtOrBelow % 2 == 0;
    }

    public int ranges() {
        return bounds.length / 2;
    }

    int start(int range) {
        return bounds[2 * range];
    }

    /** Returns the symbol that follows the range's last symbol. */
    int end(int range) {
        return bounds[2 * range + 1];
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SymbolSet set && Arrays.equals(bounds, set.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }
}
