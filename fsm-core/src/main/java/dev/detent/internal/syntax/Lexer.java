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

    /** The result of {@link #match} for a state in which no terminal ends. */
    static final int NO_MATCH = -1;

    private final SymbolClasses classes;
    private final Dfa dfa;
    private final int[] matches;

    private Lexer(List<Regex> patterns, Budget budget) {
        classes = SymbolClasses.of(patterns, Character.MAX_CODE_POINT + 1, budget.automatonLimits());
        Nfa nfa = Thompson.construct(patterns, classes, budget.automatonLimits());
        SubsetDfa subsets = SubsetConstruction.determinize(nfa, budget.automatonLimits(), Thompson.START);
        int[] winners = new int[subsets.dfa().states()];
        int[] classOf = new int[winners.length];
        Map<Integer, Integer> dense = new HashMap<>();
        for (int state = 0; state < winners.length; state++) {
            // Pattern i belongs to terminal i + 1, and its accepting NFA state is also i + 1. The accepting states are
            // the lowest states after the start. No pattern matches the empty text, so no accepting state shares a
            // subset with the start. The lowest member of a subset therefore tells which terminal wins.
            int lowest = subsets.members(state)[0];
            winners[state] = lowest != Thompson.START && lowest <= patterns.size() ? lowest : NO_MATCH;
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

    static Lexer of(Grammar grammar, SymbolTable symbolTable, Budget budget) {
        List<Regex> patterns = new ArrayList<>();
        for (int symbol = SymbolTable.END + 1; symbolTable.isLiteral(symbol); symbol++) {
            budget.addEdges(symbolTable.name(symbol).length());
            patterns.add(literal(symbolTable.name(symbol)));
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

    /** Returns the state that the code point leads to, or {@link Dfa#NONE} if there is none. */
    int next(int state, int codePoint) {
        return dfa.next(state, classes.classOf(codePoint));
    }

    /**
     * Returns the terminal that ends in this state, or {@link #NO_MATCH} if none does. For skipped text, returns the
     * number that follows the last terminal.
     */
    int match(int state) {
        return matches[state];
    }
}
