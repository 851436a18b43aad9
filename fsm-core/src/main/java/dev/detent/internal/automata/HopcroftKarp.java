package dev.detent.internal.automata;

import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Decides whether two states of a DFA are equivalent, by the method of Hopcroft and Karp, "A linear algorithm for
 * testing equivalence of finite automata" (1971).
 *
 * <p>The search visits pairs of states and assumes that the two states of each pair are equivalent. A pair whose
 * equivalence already follows from those assumptions is skipped, so fewer than n pairs are visited for n states.
 * Skipping never loses a shortest separating word, for two reasons. Pairs are visited in order of the length of their
 * words. And a skipped pair is connected by a chain of earlier pairs, so a word that separates the skipped pair has a
 * prefix that separates one of the pairs in that chain.
 */
public final class HopcroftKarp {
    private final int[] classOf;
    private final UnionFind assumedEquivalent;

    // The pairs found so far. The word of tree node i leads from the two starting states to lefts[i] and rights[i].
    private final WordTree words = new WordTree();
    private final IntList lefts = new IntList();
    private final IntList rights = new IntList();

    private HopcroftKarp(int[] classOf, int left, int right) {
        this.classOf = classOf;
        assumedEquivalent = new UnionFind(classOf.length);
        assumedEquivalent.union(left, right);
        lefts.add(left);
        rights.add(right);
    }

    /**
     * Returns a shortest word that separates two states: either the word leads them to states of different classes, or
     * only one of the two sides has an edge for its last symbol. The result is empty if the states are equivalent.
     * Takes time that is nearly linear in the size of the DFA.
     *
     * @param silent the symbols that add nothing to the length of a word
     */
    public static Optional<int[]> separatingWord(Dfa dfa, int[] classOf, int left, int right, IntPredicate silent) {
        dfa.requireClassForEachState(classOf);
        if (classOf[left] != classOf[right]) {
            return Optional.of(new int[0]);
        }
        // Silent edges and counted edges get separate tables, so that a scan of one kind never passes over the other
        // kind. Otherwise a state with many edges would be scanned in full for every pair that it is part of.
        EdgeTable edges = dfa.table();
        return new HopcroftKarp(classOf, left, right).search(edges.filter(silent), edges.filter(silent.negate()));
    }

    /**
     * Searches level by level. A level contains the pairs whose words have the same length. All the silent edges of a
     * level are followed before the next level begins.
     */
    private Optional<int[]> search(EdgeTable silent, EdgeTable counted) {
        int level = 0;
        while (level < lefts.size()) {
            for (int pair = level; pair < lefts.size(); pair++) {
                int symbol = follow(pair, silent);
                if (symbol != Dfa.NONE) {
                    return wordAfter(pair, symbol);
                }
            }
            int nextLevel = lefts.size();
            for (int pair = level; pair < nextLevel; pair++) {
                int symbol = follow(pair, counted);
                if (symbol != Dfa.NONE) {
                    return wordAfter(pair, symbol);
                }
            }
            level = nextLevel;
        }
        return Optional.empty();
    }

    /**
     * Adds the pairs that the edges of the given pair lead to. Returns the first symbol that separates the pair, or
     * {@link Dfa#NONE} if no symbol does.
     */
    private int follow(int pair, EdgeTable edges) {
        int left = edges.first(lefts.get(pair));
        int right = edges.first(rights.get(pair));
        int leftEnd = edges.end(lefts.get(pair));
        int rightEnd = edges.end(rights.get(pair));
        for (; left < leftEnd && right < rightEnd; left++, right++) {
            int symbol = edges.symbol(left);
            if (symbol != edges.symbol(right)) {
                // Rows are sorted by symbol, so only one of the two states has an edge on the lower symbol.
                return Math.min(symbol, edges.symbol(right));
            }
            if (classOf[edges.target(left)] != classOf[edges.target(right)]) {
                return symbol;
            }
            if (assumedEquivalent.union(edges.target(left), edges.target(right))) {
                words.extend(pair, symbol);
                lefts.add(edges.target(left));
                rights.add(edges.target(right));
            }
        }
        if (left < leftEnd) {
            return edges.symbol(left);
        }
        return right < rightEnd ? edges.symbol(right) : Dfa.NONE;
    }

    private Optional<int[]> wordAfter(int pair, int symbol) {
        return Optional.of(words.word(words.extend(pair, symbol)));
    }
}
