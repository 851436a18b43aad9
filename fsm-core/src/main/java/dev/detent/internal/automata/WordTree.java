package dev.detent.internal.automata;

/**
 * A tree of words that share their prefixes. Each node stands for its parent's word followed by one more symbol. Nodes
 * are numbered from 0.
 */
final class WordTree {
    /** The node of the empty word. */
    static final int ROOT = 0;

    private final IntList parents = new IntList();
    private final IntList symbols = new IntList();

    WordTree() {
        parents.add(ROOT);
        symbols.add(Dfa.NONE);
    }

    /** Adds a node for the given node's word followed by the symbol, and returns the new node. Takes O(1). */
    int extend(int node, int symbol) {
        parents.add(node);
        symbols.add(symbol);
        return parents.size() - 1;
    }

    /** Returns the word of a node, in time linear in the length of the word. */
    int[] word(int node) {
        int length = 0;
        for (int at = node; at != ROOT; at = parents.get(at)) {
            length++;
        }
        int[] word = new int[length];
        for (int at = node; at != ROOT; at = parents.get(at)) {
            word[--length] = symbols.get(at);
        }
        return word;
    }
}
