package dev.detent.internal.automata;

/**
 * Minimizes a partial DFA by partition refinement, after Valmari and Lehtinen, "Efficient minimization of DFAs with
 * partial transition functions" (2008).
 *
 * <p>A block is used as a <i>splitter</i>: for each symbol, the states that have an edge on that symbol into the block
 * are separated from the states that do not. Hopcroft's algorithm uses all the initial blocks but one. This algorithm
 * uses every initial block, which is what distinguishes a missing edge from a present one. After a split, only the
 * smaller part has to become a new splitter. A state is therefore in O(log n) splitters, and each use takes time linear
 * in the state's incoming edges.
 *
 * <p>The paper keeps the edges in a second refinable partition, grouped by symbol and target block. Here a splitter's
 * edges are grouped when the splitter is used, which has the same time bound and far fewer scattered writes.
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
     * Returns the coarsest partition in which the states of a block have the same class and edges on the same symbols
     * into the same blocks. A missing edge differs from any present one, and dead or unreachable states take part like
     * any other. Takes O(n + m log n) time and O(n + m) memory for n states and m edges.
     *
     * @param initialClass a class for each state, as dense ints from 0
     */
    public static Partition minimize(Dfa dfa, int[] initialClass) {
        dfa.requireClassForEachState(initialClass);
        return new ValmariLehtinen(dfa, initialClass).refine();
    }

    /**
     * Refines the partition until no splitter is waiting. The newest splitter is used first, because it is small and it
     * shrinks the waiting splitters before they are scanned.
     */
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
            // A splitter with one state and one incoming edge, as in a chain of states, needs no grouping.
            partition.mark(reversed.target(reversed.first(state)));
            partition.split();
            return;
        }
        incoming.clear();
        for (int position = partition.first(splitter); position < partition.end(splitter); position++) {
            incoming.addEdgesOf(partition.stateAt(position));
        }
        for (int group = 0; group < incoming.groups(); group++) {
            // A state has at most one edge on a symbol, so no state is marked twice.
            for (int edge = incoming.first(group); edge != EdgesBySymbol.END; edge = incoming.next(edge)) {
                partition.mark(incoming.target(edge));
            }
            partition.split();
        }
    }
}
