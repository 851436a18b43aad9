package dev.detent.internal.automata;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Groups the edges of some states by symbol, in time linear in those edges however large the alphabet is.
 *
 * <p>Each symbol has a bucket, which is a linked list stored in one shared array. Only the buckets in use are ever
 * visited or cleared. One round of use calls {@link #clear}, then {@link #addEdgesOf} for each state, and then reads
 * the groups:
 *
 * <pre>{@code
 * for (int group = 0; group < edges.groups(); group++) {
 *     for (int entry = edges.first(group); entry != END; entry = edges.next(entry)) {
 *         visit(edges.symbol(group), edges.target(entry));
 *     }
 * }
 * }</pre>
 */
final class EdgesBySymbol {
    static final int END = -1;

    private final EdgeTable table;

    /** The symbol of each bucket, in ascending order. */
    private final int[] alphabet;

    /** Whether each symbol is the number of its own bucket, which saves searching the alphabet. */
    private final boolean dense;

    private final int[] bucketOfEdge;
    private final int[] head;
    private final IntList bucketsInUse = new IntList();

    // Entries are numbered in the order they are added, not by edge number, so that a round with few edges touches only
    // a few cache lines.
    private final int[] next;
    private final int[] target;
    private int entries;

    /**
     * Prepares the buckets in O(edges). If the symbols are too sparse to index an array with an element for each edge,
     * they must also be sorted.
     */
    EdgesBySymbol(EdgeTable table) {
        this.table = table;
        int highest = table.highestSymbol();
        dense = highest < table.size();
        alphabet = dense
                ? IntStream.rangeClosed(0, highest).toArray()
                : symbols(table).sorted().distinct().toArray();
        bucketOfEdge = dense
                ? new int[0]
                : symbols(table)
                        .map(symbol -> Arrays.binarySearch(alphabet, symbol))
                        .toArray();
        head = new int[alphabet.length];
        Arrays.fill(head, END);
        next = new int[table.size()];
        target = new int[table.size()];
    }

    private static IntStream symbols(EdgeTable table) {
        return IntStream.range(0, table.size()).map(table::symbol);
    }

    void clear() {
        while (!bucketsInUse.isEmpty()) {
            head[bucketsInUse.removeLast()] = END;
        }
        entries = 0;
    }

    /** Adds a state's edges. A state may be added only once in a round. */
    void addEdgesOf(int state) {
        int end = table.end(state);
        for (int edge = table.first(state); edge < end; edge++) {
            int bucket = dense ? table.symbol(edge) : bucketOfEdge[edge];
            if (head[bucket] == END) {
                bucketsInUse.add(bucket);
            }
            next[entries] = head[bucket];
            target[entries] = table.target(edge);
            head[bucket] = entries++;
        }
    }

    /** Puts the groups in ascending order of symbol. */
    void sortGroups() {
        bucketsInUse.sort();
    }

    int groups() {
        return bucketsInUse.size();
    }

    int symbol(int group) {
        return alphabet[bucketsInUse.get(group)];
    }

    int first(int group) {
        return head[bucketsInUse.get(group)];
    }

    int next(int entry) {
        return next[entry];
    }

    int target(int entry) {
        return target[entry];
    }
}
