package dev.detent.internal.automata;

/**
 * Minimizes a partial DFA by partition refinement, after Valmari and Lehtinen, "Efficient minimization of DFAs with
 * partial transition functions" (2008).
 *
 * <p>A block is used as a <i>splitter</i>: for each symbol, the states with an edge on it into the block are parted
 * from those without. Every initial block is used, not all but one as in Hopcroft's algorithm, and that is what tells a
 * missing edge from a present one. After a split only the smaller part need be added, so a state is in O(log n)
 * splitters, and each time costs its incoming edges.
 *
 * <p>The paper keeps the edges in a second refinable partition, grouped by symbol and target block. Here a splitter's
 * edges are grouped when it is used, which has the same bound and far fewer scattered writes.
 */
public final class ValmariLehtinen {
    private final RefinablePartition partition;
    private final EdgeTable reversed;
    private final EdgesBySymbol incoming;

    private ValmariLehtinen(Dfa dfa, int[] initialClass) {
        partition = new RefinablePartition(initialClass);
        reversed = dfa.table().reversed();
        incoming = new EdgesBySymbol(reversed);
    }

    /**
     * The coarsest partition in which the states of a block have the same class and edges on the same symbols into
     * the same blocks. A missing edge differs from any present one, and dead or unreachable states take part like any
     * other. O(n + m log n) time and O(n + m) memory for n states and m edges.
     *
     * @param initialClass a class for each state, as dense ints from 0
     */
    public static Partition minimize(Dfa dfa, int[] initialClass) {
        dfa.requireClassForEachState(initialClass);
        return new ValmariLehtinen(dfa, initialClass).refine();
    }

    /** Takes the newest splitter first: it is small, and shrinks the waiting ones before they are scanned. */
    private Partition refine() {
        IntList waiting = new IntList();
        int seen = 0;
        while (true) {
            while (seen < partition.blocks()) {
                waiting.add(seen++);
            }
            if (waiting.isEmpty()) {
                return partition.toPartition();
            }
            splitBy(waiting.removeLast());
        }
    }

    private void splitBy(int splitter) {
        int state = partition.stateAt(partition.first(splitter));
        if (partition.end(splitter) - partition.first(splitter) == 1
                && reversed.end(state) - reversed.first(state) == 1) {
            // A lone edge, as along a sequence of states, needs no grouping.
            partition.mark(reversed.target(reversed.first(state)));
            partition.split();
            return;
        }
        incoming.clear();
        for (int position = partition.first(splitter); position < partition.end(splitter); position++) {
            incoming.addEdgesOf(partition.stateAt(position));
        }
        for (int group = 0; group < incoming.groups(); group++) {
            // A state has at most one edge on a symbol, so none is marked twice.
            for (int edge = incoming.first(group); edge != EdgesBySymbol.END; edge = incoming.next(edge)) {
                partition.mark(incoming.target(edge));
            }
            partition.split();
        }
    }
}
