package dev.detent.internal.automata;

/** Words that share their prefixes. A node is a word: its parent's, and one more symbol. Nodes count up from 0. */
final class WordTree {
    /** The node of the empty word. */
    static final int ROOT = 0;

    private final IntList parents = new IntList();
    private final IntList symbols = new IntList();

    WordTree() {
        parents.add(ROOT);
        symbols.add(Dfa.NONE);
    }

    /** Adds the word that is a node's followed by the symbol, and returns its node. O(1). */
    int extend(int node, int symbol) {
        parents.add(node);
        symbols.add(symbol);
        return parents.size() - 1;
    }

    /** Spells out a node's word, in time linear in it. */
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
