package dev.detent.internal.automata;

import java.util.Arrays;

/**
 * The states of a DFA, grouped into blocks of equivalent states. Immutable.
 *
 * <p>Blocks are numbered in order of their lowest state, so the numbering does not depend on how the blocks were found.
 */
public final class Partition {
    private final int[] blockOf;
    private final int[] representatives;

    /** Groups the states by label. Each label below {@code blocks} must be in use. */
    Partition(int[] labelOf, int blocks) {
        blockOf = new int[labelOf.length];
        representatives = new int[blocks];
        int[] blockOfLabel = new int[blocks];
        Arrays.fill(blockOfLabel, -1);
        int numbered = 0;
        for (int state = 0; state < labelOf.length; state++) {
            int label = labelOf[state];
            if (blockOfLabel[label] < 0) {
                representatives[numbered] = state;
                blockOfLabel[label] = numbered++;
            }
            blockOf[state] = blockOfLabel[label];
        }
    }

    public int blocks() {
        return representatives.length;
    }

    public int blockOf(int state) {
        return blockOf[state];
    }

    /** Returns the lowest state of the block. */
    public int representative(int block) {
        return representatives[block];
    }

    /**
     * Returns the DFA whose states are the blocks. The argument must be the DFA that was partitioned. Takes time linear
     * in the result.
     */
    public Dfa quotient(Dfa dfa) {
        if (dfa.states() != blockOf.length) {
            throw new IllegalArgumentException(
                    "the partition covers " + blockOf.length + " states, and the DFA has " + dfa.states());
        }
        int[] first = new int[blocks() + 1];
        for (int block = 0; block < blocks(); block++) {
            int state = representatives[block];
            first[block + 1] = first[block] + dfa.endEdge(state) - dfa.firstEdge(state);
        }
        int[] symbols = new int[first[blocks()]];
        int[] targets = new int[symbols.length];
        int written = 0;
        for (int state : representatives) {
            for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
                symbols[written] = dfa.symbol(edge);
                targets[written++] = blockOf[dfa.target(edge)];
            }
        }
        return new Dfa(new EdgeTable(first, symbols, targets));
    }
}
