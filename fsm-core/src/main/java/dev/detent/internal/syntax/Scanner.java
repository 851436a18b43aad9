package dev.detent.internal.syntax;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.diagnostic.MessageText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Cuts one text into tokens by longest match: it runs the lexer until that is stuck, and retracts to the last match.
 *
 * <p>Retraction alone is quadratic, as for the tokens {@code a} and {@code a*b} on a row of a's. So pairs of state and
 * position that led to no match are remembered, and end any later run that meets them (Reps, "Maximal-munch
 * tokenization in linear time", 1998). Only every 32nd position is checked, so short retractions store next to nothing.
 */
final class Scanner {
    private static final int STRIDE = 32;

    private final Lexer lexer;
    private final SymbolTable vocabulary;
    private final String text;
    private final Budget budget;
    private final Set<Long> hopeless = new HashSet<>();
    private final List<Long> sinceMatch = new ArrayList<>();
    private int terminal;
    private int start;
    private int end;

    Scanner(Lexer lexer, SymbolTable vocabulary, String text, Budget budget) {
        this.lexer = lexer;
        this.vocabulary = vocabulary;
        this.text = text;
        this.budget = budget;
    }

    /** Moves on, and gives the terminal: {@link Lexer#NOTHING} for a character that starts none. */
    int advance() {
        do {
            start = end;
            if (start == text.length()) {
                terminal = SymbolTable.END;
            } else {
                matchLongest();
            }
        } while (terminal == vocabulary.terminals());
        return terminal;
    }

    private void matchLongest() {
        terminal = Lexer.NOTHING;
        end = start + Character.charCount(text.codePointAt(start));
        int state = Lexer.START;
        int at = start;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            state = lexer.next(state, character);
            if (state == Dfa.NONE) {
                break;
            }
            at += Character.charCount(character);
            if (lexer.match(state) != Lexer.NOTHING) {
                terminal = lexer.match(state);
                end = at;
                sinceMatch.clear();
            } else if (at % STRIDE < Character.charCount(character)) {
                long pair = (long) at * lexer.states() + state;
                if (hopeless.contains(pair)) {
                    break;
                }
                sinceMatch.add(pair);
            }
        }
        if (!sinceMatch.isEmpty()) {
            // The first pair is free, so that what an ordinary language retracts never adds up to the limit.
            budget.addWork((sinceMatch.size() - 1L) * STRIDE);
            hopeless.addAll(sinceMatch);
            sinceMatch.clear();
        }
    }

    /** The token that {@link #advance} moved to. */
    Token token() {
        return new Token(vocabulary.name(terminal), text.substring(start, end), start);
    }

    /** Rejects the text at what {@link #advance} moved to. */
    SyntaxException unexpected(String expected) {
        String found = terminal == SymbolTable.END ? "the end" : MessageText.quote(text.substring(start, end));
        return new SyntaxException("expected " + expected + ", but found " + found, start, end - start);
    }
}
