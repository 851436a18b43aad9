package dev.detent.internal.automata;

import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Tells whether two states of a DFA behave alike, by Hopcroft and Karp, "A linear algorithm for testing equivalence of
 * finite automata" (1971).
 *
 * <p>The search walks pairs of states and assumes each to be equivalent. A pair that already follows from those
 * assumptions is skipped, so fewer than n pairs are walked. Skipping loses no shortest word: pairs are met in order of
 * length, and a word that separates the ends of a chain of earlier pairs has a prefix that separates one of its links.
 */
public final class HopcroftKarp {
    private final int[] classOf;
    private final UnionFind assumed;

    // The pairs met so far. Pair i is where the word of node i leads from the two starting states.
    private final WordTree words = new WordTree();
    private final IntList lefts = new IntList();
    private final IntList rights = new IntList();

    private HopcroftKarp(int[] classOf, int left, int right) {
        this.classOf = classOf;
        assumed = new UnionFind(classOf.length);
        assumed.union(left, right);
        lefts.add(left);
        rights.add(right);
    }

    /**
     * A shortest word after which the classes of the two sides differ, or whose last symbol only one side has. Empty
     * if there is none, and the states are equivalent. Near-linear in the size of the DFA.
     *
     * @param silent the symbols that add nothing to the length of a word
     */
    public static Optional<int[]> separatingWord(Dfa dfa, int[] classOf, int left, int right, IntPredicate silent) {
        dfa.requireClassForEachState(classOf);
        if (classOf[left] != classOf[right]) {
            return Optional.of(new int[0]);
        }
        // With a table for each kind of edge, no scan passes over edges of the other kind. A state with many edges
        // would otherwise be scanned in full for each of its partners.
        EdgeTable edges = dfa.table();
        return new HopcroftKarp(classOf, left, right).search(edges.filter(silent), edges.filter(silent.negate()));
    }

    /** Goes level by level. A level holds the pairs of one length, and is closed under free edges before it is left. */
    private Optional<int[]> search(EdgeTable free, EdgeTable counted) {
        int level = 0;
        while (level < lefts.size()) {
            for (int pair = level; pair < lefts.size(); pair++) {
                int symbol = follow(pair, free);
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

    /** Adds the pairs that a pair leads to. Gives the first symbol that separates it, else {@link Dfa#NONE}. */
    private int follow(int pair, EdgeTable edges) {
        int left = edges.first(lefts.get(pair));
        int right = edges.first(rights.get(pair));
        int leftEnd = edges.end(lefts.get(pair));
        int rightEnd = edges.end(rights.get(pair));
        for (; left < leftEnd && right < rightEnd; left++, right++) {
            int symbol = edges.symbol(left);
            if (symbol != edges.symbol(right)) {
                // Rows are sorted, so the other side has passed the lower symbol by.
                return Math.min(symbol, edges.symbol(right));
            }
            if (classOf[edges.target(left)] != classOf[edges.target(right)]) {
                return symbol;
            }
            if (assumed.union(edges.target(left), edges.target(right))) {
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
