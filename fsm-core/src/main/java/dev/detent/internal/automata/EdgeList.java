package dev.detent.internal.automata;

import java.util.Arrays;

/** Collects edges in any order, and sorts them into an {@link EdgeTable}. */
final class EdgeList {
    private final IntList sources = new IntList();
    private final IntList symbols = new IntList();
    private final IntList targets = new IntList();

    void add(int from, int symbol, int to) {
        if (symbol < 0) {
            throw new IllegalArgumentException("symbol " + symbol + " is negative");
        }
        sources.add(from);
        symbols.add(symbol);
        targets.add(to);
    }

    /**
     * Returns a table of all the edges, with each row sorted by symbol and then by target. Takes
     * O(states + edges log degree).
     */
    EdgeTable toTable(int states) {
        requireStates(sources, states);
        requireStates(targets, states);
        int[] sourceOf = sources.toArray();
        int[] first = CountingSort.starts(sourceOf, states);
        int[] order = CountingSort.order(sourceOf, first);

        // The symbol and the target are both non-negative, so the packed longs sort by symbol and then by target.
        long[] pairs = new long[order.length];
        Arrays.setAll(pairs, edge -> (long) symbols.get(order[edge]) << Integer.SIZE | targets.get(order[edge]));
        for (int state = 0; state < states; state++) {
            Arrays.sort(pairs, first[state], first[state + 1]);
        }
        return new EdgeTable(
                first,
                Arrays.stream(pairs)
                        .mapToInt(pair -> (int) (pair >>> Integer.SIZE))
                        .toArray(),
                Arrays.stream(pairs).mapToInt(pair -> (int) pair).toArray());
    }

    /** Returns the same table as {@link #toTable}, except that a repeated edge appears only once. */
    EdgeTable toDistinctTable(int states) {
        EdgeTable all = toTable(states);
        RowWriter rows = new RowWriter();
        for (int state = 0; state < states; state++) {
            for (int edge = all.first(state); edge < all.end(state); edge++) {
                if (edge == all.first(state)
                        || all.symbol(edge) != all.symbol(edge - 1)
                        || all.target(edge) != all.target(edge - 1)) {
                    rows.edge(all.symbol(edge), all.target(edge));
                }
            }
            rows.endRow();
        }
        return rows.toTable();
    }

    private static void requireStates(IntList ends, int states) {
        for (int edge = 0; edge < ends.size(); edge++) {
            int state = ends.get(edge);
            if (state < 0 || state >= states) {
                throw new IllegalArgumentException("an edge names state " + state + ", which was never added");
            }
        }
    }
}
