package dev.detent.internal.automata;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * A shortest word from one root to each state that the root reaches. Silent symbols add nothing to the length of a
 * word. Immutable once built.
 */
public final class ShortestWords {
    private static final int UNREACHED = -1;

    // Node i of the tree is the word that leads to states.get(i), and its length is lengths.get(i).
    private final WordTree words = new WordTree();
    private final IntList states = new IntList();
    private final IntList lengths = new IntList();
    private final int[] nodeOf;

    private ShortestWords(int stateCount, int root) {
        nodeOf = new int[stateCount];
        Arrays.fill(nodeOf, UNREACHED);
        reach(root, WordTree.ROOT, 0);
    }

    /**
     * Returns the shortest words from the root, found breadth first in O(states + edges). A level of the search
     * contains the states whose words have the same length. All the silent edges of a level are followed before the
     * next level begins, so the first word to reach a state is a shortest one.
     */
    public static ShortestWords from(Dfa dfa, int root, IntPredicate silent) {
        ShortestWords found = new ShortestWords(dfa.states(), root);
        IntPredicate counted = silent.negate();
        int level = 0;
        for (int length = 0; level < found.states.size(); length++) {
            for (int node = level; node < found.states.size(); node++) {
                found.follow(dfa, node, silent, length);
            }
            int nextLevel = found.states.size();
            for (int node = level; node < nextLevel; node++) {
                found.follow(dfa, node, counted, length + 1);
            }
            level = nextLevel;
        }
        return found;
    }

    public boolean reaches(int state) {
        return nodeOf[state] != UNREACHED;
    }

    /**
     * Returns, in O(1), the number of non-silent symbols in a shortest word to the state. The state must be reachable.
     */
    public int length(int state) {
        return lengths.get(node(state));
    }

    /**
     * Returns a shortest word to the state, including its silent symbols, in time linear in the word. The state must be
     * reachable.
     */
    public int[] wordTo(int state) {
        return words.word(node(state));
    }

    private int node(int state) {
        if (!reaches(state)) {
            throw new IllegalArgumentException("no word leads to state " + state);
        }
        return nodeOf[state];
    }

    private void follow(Dfa dfa, int node, IntPredicate symbols, int length) {
        int state = states.get(node);
        for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
            if (!reaches(dfa.target(edge)) && symbols.test(dfa.symbol(edge))) {
                reach(dfa.target(edge), words.extend(node, dfa.symbol(edge)), length);
            }
        }
    }

    private void reach(int state, int node, int length) {
        nodeOf[state] = node;
        states.add(state);
        lengths.add(length);
    }
}
