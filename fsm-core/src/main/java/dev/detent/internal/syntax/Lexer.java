package dev.detent.internal.syntax;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.automata.Nfa;
import dev.detent.internal.automata.Partition;
import dev.detent.internal.automata.Regex;
import dev.detent.internal.automata.SubsetConstruction;
import dev.detent.internal.automata.SubsetDfa;
import dev.detent.internal.automata.SymbolClasses;
import dev.detent.internal.automata.SymbolSet;
import dev.detent.internal.automata.Thompson;
import dev.detent.internal.automata.ValmariLehtinen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The minimal DFA of all of a grammar's terminals, which a {@link Scanner} runs. Immutable. */
final class Lexer {
    static final int START = 0;

    /** What {@link #match} gives where no terminal ends. */
    static final int NOTHING = -1;

    private final SymbolClasses classes;
    private final Dfa dfa;
    private final int[] matches;

    private Lexer(List<Regex> patterns, Budget budget) {
        classes = SymbolClasses.of(patterns, Character.MAX_CODE_POINT + 1, budget.bounds());
        Nfa nfa = Thompson.construct(patterns, classes, budget.bounds());
        SubsetDfa subsets = SubsetConstruction.determinize(nfa, budget.bounds(), Thompson.START);
        int[] winners = new int[subsets.dfa().states()];
        int[] classOf = new int[winners.length];
        Map<Integer, Integer> dense = new HashMap<>();
        for (int state = 0; state < winners.length; state++) {
            // Pattern i is of terminal i + 1, which is also its accepting state. Those are the lowest after the start,
            // and as no pattern matches the empty text, none shares a subset with the start.
            int lowest = subsets.members(state)[0];
            winners[state] = lowest != Thompson.START && lowest <= patterns.size() ? lowest : NOTHING;
            Integer known = dense.putIfAbsent(winners[state], dense.size());
            classOf[state] = known == null ? dense.size() - 1 : known;
        }
        Partition blocks = ValmariLehtinen.minimize(subsets.dfa(), classOf);
        dfa = blocks.quotient(subsets.dfa());
        matches = new int[blocks.blocks()];
        for (int block = 0; block < matches.length; block++) {
            matches[block] = winners[blocks.representative(block)];
        }
    }

    static Lexer of(Grammar grammar, SymbolTable vocabulary, Budget budget) {
        List<Regex> patterns = new ArrayList<>();
        for (int symbol = SymbolTable.END + 1; vocabulary.isLiteral(symbol); symbol++) {
            budget.addEdges(vocabulary.name(symbol).length());
            patterns.add(literal(vocabulary.name(symbol)));
        }
        patterns.addAll(grammar.tokens().values());
        if (!grammar.skips().isEmpty()) {
            patterns.add(Regex.choice(grammar.skips()));
        }
        return budget.construct(() -> new Lexer(patterns, budget));
    }

    private static Regex literal(String text) {
        List<Regex> characters = new ArrayList<>();
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            characters.add(Regex.of(SymbolSet.of(text.codePointAt(at))));
        }
        return Regex.sequence(characters);
    }

    int states() {
        return dfa.states();
    }

    /** The next state, or {@link Dfa#NONE}. */
    int next(int state, int codePoint) {
        return dfa.next(state, classes.classOf(codePoint));
    }

    /** The terminal that ends in this state; one past the last terminal for what is skipped; else {@link #NOTHING}. */
    int match(int state) {
        return matches[state];
    }
}
