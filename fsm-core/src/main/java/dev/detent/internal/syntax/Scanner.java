package dev.detent.internal.syntax;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.diagnostic.MessageText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Splits one text into tokens by longest match. The scanner runs the lexer's DFA until the DFA has no edge for the next
 * character, and then backtracks to the last match.
 *
 * <p>Plain backtracking takes quadratic time, for example with the tokens {@code a} and {@code a*b} on a long series of
 * a's. The scanner therefore remembers the pairs of state and position that led to no match, and stops any later scan
 * that reaches such a pair (Reps, "Maximal-munch tokenization in linear time", 1998). Only every 32nd position is
 * checked and remembered, so short backtracking stores almost nothing.
 */
final class Scanner {
    private static final int MEMO_INTERVAL = 32;

    private final Lexer lexer;
    private final SymbolTable symbolTable;
    private final String text;
    private final Budget budget;
    private final Set<Long> failedPairs = new HashSet<>();
    private final List<Long> pairsSinceMatch = new ArrayList<>();
    private int terminal;
    private int start;
    private int end;

    Scanner(Lexer lexer, SymbolTable symbolTable, String text, Budget budget) {
        this.lexer = lexer;
        this.symbolTable = symbolTable;
        this.text = text;
        this.budget = budget;
    }

    /**
     * Advances to the next token and returns its terminal. Returns {@link SymbolTable#END} at the end of the text, and
     * {@link Lexer#NO_MATCH} at a character that starts no token.
     */
    int advance() {
        do {
            start = end;
            if (start == text.length()) {
                terminal = SymbolTable.END;
            } else {
                matchLongest();
            }
        } while (terminal == symbolTable.terminals());
        return terminal;
    }

    private void matchLongest() {
        terminal = Lexer.NO_MATCH;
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
            if (lexer.match(state) != Lexer.NO_MATCH) {
                terminal = lexer.match(state);
                end = at;
                pairsSinceMatch.clear();
            } else if (at % MEMO_INTERVAL < Character.charCount(character)) {
                long pair = (long) at * lexer.states() + state;
                if (failedPairs.contains(pair)) {
                    break;
                }
                pairsSinceMatch.add(pair);
            }
        }
        if (!pairsSinceMatch.isEmpty()) {
            // The first pair is not charged, so that the short backtracking of an ordinary language never adds up to
            // the limit on work.
            budget.addWork((pairsSinceMatch.size() - 1L) * MEMO_INTERVAL);
            failedPairs.addAll(pairsSinceMatch);
            pairsSinceMatch.clear();
        }
    }

    /** Returns the token that the last call of {@link #advance} found. */
    Token token() {
        return new Token(symbolTable.name(terminal), text.substring(start, end), start);
    }

    /** Returns an exception that rejects the text at the position which the last call of {@link #advance} reached. */
    SyntaxException unexpected(String expected) {
        String found = terminal == SymbolTable.END ? "the end" : MessageText.quote(text.substring(start, end));
        return new SyntaxException("expected " + expected + ", but found " + found, start, end - start);
    }
}
