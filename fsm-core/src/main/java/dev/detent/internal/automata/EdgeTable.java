package dev.detent.internal.automata;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The labelled edges of a graph, packed in one row for each state. Immutable.
 *
 * <p>The rows are stored one after another in shared arrays. An edge is therefore just an index, a scan of a row reads
 * adjacent memory, and the size is O(states + edges) however large the alphabet is.
 */
final class EdgeTable {
    /** Row {@code s} spans {@code first[s]} to {@code first[s + 1]}, exclusive. */
    private final int[] first;

    private final int[] symbols;
    private final int[] targets;

    /** Keeps the given arrays without copying them, so the caller must not change them afterwards. */
    EdgeTable(int[] first, int[] symbols, int[] targets) {
        this.first = first;
        this.symbols = symbols;
        this.targets = targets;
    }

    int states() {
        return first.length - 1;
    }

    int size() {
        return targets.length;
    }

    int first(int state) {
        return first[state];
    }

    int end(int state) {
        return first[state + 1];
    }

    int symbol(int edge) {
        return symbols[edge];
    }

    int target(int edge) {
        return targets[edge];
    }

    /** Returns the highest symbol on any edge, or -1 if there are no edges. Takes O(edges). */
    int highestSymbol() {
        int highest = -1;
        for (int symbol : symbols) {
            highest = Math.max(highest, symbol);
        }
        return highest;
    }

    /**
     * Returns the state's first edge whose symbol is at least the given symbol, or the end of the row if there is no
     * such edge. The row must be sorted by symbol. Takes O(log degree).
     */
    int seek(int state, int symbol) {
        int low = first(state);
        int high = end(state);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (symbols[middle] < symbol) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns a table with every edge reversed. Its rows are not sorted by symbol. Takes O(states + edges). */
    EdgeTable reversed() {
        int[] starts = CountingSort.starts(targets, states());
        int[] free = Arrays.copyOf(starts, states());
        int[] labels = new int[size()];
        int[] sources = new int[size()];
        for (int state = 0; state < states(); state++) {
            for (int edge = first(state); edge < end(state); edge++) {
                int slot = free[targets[edge]]++;
                labels[slot] = symbols[edge];
                sources[slot] = state;
            }
        }
        return new EdgeTable(starts, labels, sources);
    }

    /** Returns a table of the edges whose symbols pass the test, in the same order. Takes O(states + edges). */
    EdgeTable filter(IntPredicate keep) {
        RowWriter rows = new RowWriter();
        for (int state = 0; state < states(); state++) {
            for (int edge = first(state); edge < end(state); edge++) {
                if (keep.test(symbols[edge])) {
                    rows.edge(symbols[edge], targets[edge]);
                }
            }
            rows.endRow();
        }
        return rows.toTable();
    }
}
