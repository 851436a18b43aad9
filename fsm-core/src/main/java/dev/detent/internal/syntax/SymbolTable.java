package dev.detent.internal.syntax;

import dev.detent.internal.diagnostic.MessageText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Numbers a grammar's symbols in this order: the end of the text, the literals, the tokens, and then the rules. When
 * two terminals match the same text, the terminal with the lower number wins. Immutable.
 */
final class SymbolTable {
    static final int END = 0;

    private final List<String> names = new ArrayList<>(List.of(""));
    private final Map<String, Integer> numbers = new HashMap<>();
    private final int firstToken;
    private final int terminals;

    SymbolTable(Grammar grammar) {
        Set<String> heads = new LinkedHashSet<>();
        for (Production production : grammar.productions()) {
            heads.add(production.head());
        }
        for (Production production : grammar.productions()) {
            for (String symbol : production.body()) {
                if (!heads.contains(symbol) && !grammar.tokens().containsKey(symbol)) {
                    add(symbol);
                }
            }
        }
        firstToken = names.size();
        for (String token : grammar.tokens().keySet()) {
            add(token);
        }
        terminals = names.size();
        for (String head : heads) {
            add(head);
        }
    }

    private void add(String name) {
        if (numbers.putIfAbsent(name, names.size()) == null) {
            names.add(name);
        }
    }

    int size() {
        return names.size();
    }

    /** Returns the number of terminals. Every symbol below this number is a terminal. */
    int terminals() {
        return terminals;
    }

    boolean isLiteral(int symbol) {
        return symbol > END && symbol < firstToken;
    }

    int number(String name) {
        return Objects.requireNonNull(numbers.get(name));
    }

    String name(int symbol) {
        return names.get(symbol);
    }

    /** Returns the terminal as it is written in messages: a literal in quotes, and a token by its name. */
    String describe(int terminal) {
        return terminal == END ? "the end" : isLiteral(terminal) ? MessageText.quote(name(terminal)) : name(terminal);
    }
}
