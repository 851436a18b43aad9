package dev.detent.internal.automata;

import java.util.Arrays;

/**
 * The states of a DFA, grouped in blocks of equivalent ones. Immutable.
 *
 * <p>Blocks are numbered in order of their lowest state, so the numbering does not depend on how they were found.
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

    /** The lowest state of the block. */
    public int representative(int block) {
        return representatives[block];
    }

    /** The DFA whose states are the blocks, given the one that was partitioned. Linear in the result. */
    public Dfa quotient(Dfa dfa) {
        if (dfa.states() != blockOf.length) {
            throw new IllegalArgumentException(
                    "the partition is of " + blockOf.length + " states, and the DFA has " + dfa.states());
        }
        RowWriter rows = new RowWriter();
        for (int state : representatives) {
            for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
                rows.edge(dfa.symbol(edge), blockOf[dfa.target(edge)]);
            }
            rows.endRow();
        }
        return new Dfa(rows.toTable());
    }
}
